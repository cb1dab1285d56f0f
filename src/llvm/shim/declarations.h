// Generated from src/llvm by `make header`, and included by shim.h. Do not edit.

#pragma once

namespace las {

enum class Attachments : uint8_t {
  Ignored,
  Exclusions,
  All,
};

enum class RecordField : uint8_t {
  Value,
  Address,
  Subject,
  Location,
  Expression,
  AddressExpression,
};

enum class TypeField : uint8_t {
  Own,
  GepSource,
  GepElement,
  Allocated,
  Signature,
  ValueType,
};

enum class Arithmetic : uint8_t {
  Add,
  Sub,
  Mul,
  And,
  Or,
  LShr,
};

enum class Opcode : uint8_t {
  Other,
  Ret,
  IndirectBr,
  Resume,
  Call,
  Invoke,
  CallBr,
  LandingPad,
  CatchPad,
  CleanupPad,
  CatchSwitch,
  Alloca,
  Load,
  Store,
  AtomicRMW,
  AtomicCmpXchg,
  Fence,
  VAArg,
  GetElementPtr,
  BitCast,
  PtrToBytes,
  BytesToPtr,
  AddrSpaceCast,
  IntToPtr,
  PtrToInt,
  PtrToAddr,
  Add,
  Sub,
  Mul,
  UDiv,
  URem,
  Shl,
  LShr,
  And,
  Or,
  Xor,
  Trunc,
  ZExt,
  ICmp,
  Phi,
  Select,
  Freeze,
  ExtractElement,
  InsertElement,
  ShuffleVector,
  ExtractValue,
  InsertValue,
  NoOperation,
};

enum class Comparison : uint8_t {
  Equal,
  Unequal,
  Unsigned,
  Signed,
};

enum class MetadataKind : uint8_t {
  String,
  Number,
  Constant,
  Local,
  ValueList,
  Tuple,
  DebugInfo,
};

enum class PipelineEnd : uint8_t {
  Unchanged,
  Changed,
  BadText,
  Failed,
};

enum class TypeKind : uint8_t {
  Other,
  Void,
  Integer,
  Byte,
  Float,
  Pointer,
  Function,
  LiteralStruct,
  IdentifiedStruct,
  Array,
  Vector,
  TargetExtension,
};

enum class ValueKind : uint8_t {
  Argument,
  Block,
  Instruction,
  Function,
  Variable,
  IndirectSymbol,
  BlockAddress,
  SymbolWrapper,
  Expression,
  Aggregate,
  SignedPointer,
  Null,
  Undef,
  Poison,
  Data,
  InlineAsm,
  Metadata,
  Unknown,
};

using Place = uint32_t;

using AttributeKind = uint32_t;

struct TypeAttribute {
  Place place;
  AttributeKind kind;
  TypeHandle ty;
};

template<typename T>
struct Sink {
  void *vector;
  void (*append)(void*, const T*, size_t);
};

using AttributeSetHandle = Option<AttributeHandle>;

template<typename T>
struct Slice {
  const T *data;
  size_t size;
};

struct NamedAttribute {
  AttributeKind kind;
  Slice<uint8_t> name;
};

struct Wanted {
  Attachments attachments;
  Option<Shared<TypeHandle>> skipped_type;
  bool is_cold;
};

template<typename Holder, typename Content>
struct Field {
  Shared<Holder> holder;
  Shared<Content> content;
};

struct TypeFields {
  Field<ValueHandle, TypeHandle> *data;
  size_t size;
};

struct RecordEntry {
  Shared<DebugRecordHandle> record;
  Shared<MetadataHandle> content;
  Tag<RecordField> field;
};

struct Batch {
  size_t instruction_count;
  TypeFields types[6];
  Slice<Field<AttributeHolderHandle, AttributeListHandle>> attributes;
  Slice<Field<UseHandle, ValueHandle>> operands;
  Slice<Field<UseHandle, MetadataHandle>> metadata_operands;
  Slice<RecordEntry> records;
  Slice<Field<InstructionHandle, MetadataHandle>> exclusions;
  Slice<Shared<InstructionHandle>> casts;
  Slice<Shared<CallHandle>> indirect_calls;
  Slice<Shared<MetadataHandle>> attachments;
  Slice<Shared<MetadataHandle>> locations;
  Slice<Shared<FunctionHandle>> definitions;
};

struct Visitor {
  void *state;
  bool (*visit)(void*, Batch*);
};

struct OrderedBlock {
  BlockHandle block;
  uint32_t enter;
  uint32_t leave;
};

struct GepStep {
  Option<ValueHandle> index;
  uint64_t bytes;
  bool scalable;
};

struct LinkedSymbols {
  size_t with_abi_checks;
  size_t without_abi_checks;
  size_t get_version;
};

struct Outline {
  InstructionHandle instruction;
  TypeHandle subject;
  Tag<Opcode> opcode;
  bool is_atomic;
};

struct Address {
  UseHandle slot;
  ValueHandle pointer;
  Option<CallHandle> call;
};

using IntrinsicHandle = uint32_t;

struct PointerLayout {
  uint32_t bits;
  uint32_t index_bits;
  uint32_t align_bytes;
  bool non_integral;
  bool has_external_state;
  bool null_is_all_ones;
};

struct Attachment {
  uint32_t kind;
  MetadataHandle node;
};

struct PackedField {
  uint64_t size;
  uint64_t alignment;
  bool is_fixed;
  uint64_t offset;
};

struct RawPass {
  PassHandle *state;
  bool (*run)(const PassHandle*, void*, void*);
  void (*drop)(PassHandle*);
  Slice<uint8_t> text;
  bool on_functions;
  bool keeps_blocks;
};

struct RawParser {
  ParserHandle *state;
  bool (*parse)(const ParserHandle*, Slice<uint8_t>, bool, RawPass*);
  void (*drop)(ParserHandle*);
};

struct LocationParts {
  Option<MetadataHandle> scope;
  Option<MetadataHandle> inlined_at;
};

struct Shape {
  ContextHandle context;
  Slice<TypeHandle> subtypes;
  int32_t space;
  bool is_identified_struct;
};

struct UnusualFunction {
  FunctionHandle function;
  TypeHandle signature;
  uint32_t intrinsic;
  uint32_t convention;
  bool has_collector;
};

extern "C" {

extern Option<AttributeListHandle> las_attributes(AttributeHolderHandle holder);

extern void las_set_attributes(AttributeHolderHandle holder, Option<AttributeListHandle> list);

extern bool las_has_type_attributes(AttributeListHandle list);

extern void las_type_attributes(AttributeListHandle list, Sink<TypeAttribute> *found);

extern bool las_has_attribute(AttributeListHandle list, Place place, AttributeKind kind);

extern void las_attribute_sets(AttributeListHandle list, Sink<AttributeSetHandle> *sets);

extern Option<AttributeListHandle> las_attribute_list(ContextHandle context, Slice<AttributeSetHandle> sets);

extern AttributeSetHandle las_with_type(AttributeSetHandle set, AttributeKind kind, TypeHandle ty);

extern AttributeSetHandle las_with_number(AttributeSetHandle set,
                                          ContextHandle context,
                                          AttributeKind kind,
                                          uint64_t number);

extern AttributeSetHandle las_with_argument_access(AttributeSetHandle set, ContextHandle context);

extern AttributeSetHandle las_without(AttributeSetHandle set, ContextHandle context, AttributeKind kind);

extern AttributeSetHandle las_without_string(AttributeSetHandle set, ContextHandle context, Slice<uint8_t> key);

extern void las_attribute_names(AttributeSetHandle set, Sink<NamedAttribute> *names);

extern Slice<uint8_t> las_fixed_metadata_name(uint32_t kind);

extern uint64_t las_stated_alignment(AttributeListHandle list, Place place);

extern uint64_t las_dereferenceable_bytes(AttributeListHandle list, Place place);

extern bool las_set_has(AttributeSetHandle set, AttributeKind kind);

extern Slice<uint8_t> las_string_attribute(FunctionHandle function, Slice<uint8_t> key);

extern void las_set_string_attribute(FunctionHandle function, Slice<uint8_t> key, Slice<uint8_t> text);

extern void las_remove_string_attribute(FunctionHandle function, Slice<uint8_t> key);

extern AttributeSetHandle las_with_result_captures_anywhere(AttributeSetHandle set, ContextHandle context);

extern AttributeSetHandle las_with_argument_effects_anywhere(AttributeSetHandle set, ContextHandle context);

extern void las_read_bodies(Slice<Shared<FunctionHandle>> functions, Wanted wanted, const Visitor *visitor);

extern void las_read_globals(RawModuleHandle module, bool with_attachments, const Visitor *visitor);

extern void las_set_argument_types(FunctionHandle function, TypeHandle signature);

extern void las_set_types(TypeField kind, Slice<Field<ValueHandle, TypeHandle>> fields);

extern void las_insert_before(InstructionHandle new_, InstructionHandle position);

extern InstructionHandle las_new_cast(ValueHandle value, TypeHandle ty, bool signed_);

extern InstructionHandle las_new_bitcast(ValueHandle value);

extern InstructionHandle las_new_arithmetic(Arithmetic operation, ValueHandle left, ValueHandle right);

extern InstructionHandle las_new_alloca(TypeHandle ty, uint32_t space, uint64_t alignment);

extern InstructionHandle las_new_load(TypeHandle ty, ValueHandle from, uint64_t alignment);

extern InstructionHandle las_new_store(ValueHandle value, ValueHandle to, uint64_t alignment);

extern InstructionHandle las_new_offset(TypeHandle element, ValueHandle pointer, ValueHandle count);

extern InstructionHandle las_new_return(ContextHandle context, Option<ValueHandle> result);

extern InstructionHandle las_new_call_like(CallHandle old,
                                           TypeHandle signature,
                                           ValueHandle callee,
                                           Slice<ValueHandle> arguments);

extern void las_insert_copy(InstructionHandle before,
                            ValueHandle to,
                            ValueHandle from,
                            uint64_t bytes,
                            uint64_t alignment);

extern InstructionHandle las_insert_loop(InstructionHandle before, ValueHandle end, ValueHandle step);

extern void las_insert_clearing(InstructionHandle before, ValueHandle to, uint64_t bytes, uint64_t alignment);

extern void las_declare_as_local(InstructionHandle before, ValueHandle slot, MetadataHandle description);

extern InstructionHandle las_new_select(ValueHandle condition, ValueHandle first, ValueHandle second);

extern InstructionHandle las_new_freeze(ValueHandle value);

extern InstructionHandle las_new_call(FunctionHandle callee, Slice<ValueHandle> arguments);

extern InstructionHandle las_new_insertion(ValueHandle whole, ValueHandle part, uint32_t index);

extern InstructionHandle las_new_extraction(ValueHandle whole, uint32_t index);

extern InstructionHandle las_new_equality(ValueHandle left, ValueHandle right, bool equal);

extern InstructionHandle las_new_broadcast(ValueHandle vector);

extern InstructionHandle las_new_from_expression(ValueHandle expression);

extern bool las_is_musttail(CallHandle call);

extern bool las_is_noduplicate(CallHandle call);

extern bool las_has_bundle(CallHandle call, Slice<uint8_t> tag);

extern void las_constant_users(Slice<ValueHandle> values, Sink<ValueHandle> *users);

extern ValueHandle las_constant_pointer_cast(ValueHandle value, TypeHandle ty);

extern ValueHandle las_constant_cast(ValueHandle value, TypeHandle ty);

extern ValueHandle las_constant_offset(ValueHandle pointer, ValueHandle bytes);

extern Option<ValueHandle> las_splat_value(ValueHandle value);

extern ValueHandle las_constant_spread(ValueHandle value, TypeHandle shape);

extern ValueHandle las_integer(TypeHandle ty, uint64_t low, uint64_t high);

extern ValueHandle las_constant_aggregate(TypeHandle ty, Slice<ValueHandle> parts);

extern Option<ValueHandle> las_constant_element(ValueHandle value, uint32_t index);

extern void las_destroy_constant(ValueHandle value);

extern ValueHandle las_high_bits(TypeHandle ty, uint32_t lowest);

extern ValueHandle las_rebuild_constant(ValueHandle old,
                                        TypeHandle ty,
                                        Option<TypeHandle> stored,
                                        Slice<ValueHandle> parts);

extern bool las_lists_modules_at(size_t offset);

extern void las_context_modules(ContextHandle context, Sink<RawModuleHandle> *found);

extern Option<ValueHandle> las_block_address(BlockHandle block);

extern BlockHandle las_incoming_block(PhiHandle phi, UseHandle slot);

extern void las_set_incoming_block(PhiHandle phi, UseHandle slot, BlockHandle block);

extern void las_ordered_blocks(FunctionHandle function, Sink<OrderedBlock> *blocks);

extern Slice<uint8_t> las_debug_tag(MetadataHandle metadata);

extern Slice<uint8_t> las_debug_encoding(MetadataHandle metadata);

extern Slice<uint8_t> las_debug_name(MetadataHandle metadata);

extern uint64_t las_debug_bits(MetadataHandle metadata);

extern uint32_t las_debug_alignment(MetadataHandle metadata);

extern int32_t las_debug_flags(MetadataHandle metadata);

extern Option<MetadataHandle> las_debug_base(MetadataHandle metadata);

extern Option<MetadataHandle> las_debug_elements(MetadataHandle metadata);

extern Option<MetadataHandle> las_debug_count(MetadataHandle metadata);

extern bool las_debug_is_no_call(MetadataHandle metadata);

extern int64_t las_debug_space(MetadataHandle metadata);

extern MetadataHandle las_with_debug_space(RawModuleHandle module, MetadataHandle pointer, int64_t number);

extern void las_drop_all_calls_described(RawModuleHandle module);

extern Slice<uint64_t> las_expression_words(MetadataHandle metadata);

extern MetadataHandle las_debug_expression(ContextHandle context, Slice<uint64_t> words);

extern void las_record_expressions(FunctionHandle function, Sink<RecordEntry> *found);

extern InstructionHandle las_split_block(InstructionHandle first_of_tail);

extern InstructionHandle las_branch_off(InstructionHandle jump, ValueHandle condition);

extern ValueHandle las_insert_phi(BlockHandle block, Slice<ValueHandle> values, Slice<BlockHandle> sources);

extern BlockHandle las_insert_block_on_edge(InstructionHandle terminator, uint32_t successor);

extern LLVMErrorRef las_error_with_code(uint32_t code, Slice<uint8_t> message);

extern uint32_t las_error_code(LLVMErrorRef error);

extern Option<ValueHandle> las_simplified(InstructionHandle instruction);

extern bool las_drop_dead_blocks(FunctionHandle function);

extern bool las_is_inbounds(GepHandle gep);

extern void las_gep_steps(RawModuleHandle module, GepHandle gep, Sink<GepStep> *steps);

extern void *las_glob_new(Slice<uint8_t> text, Sink<uint8_t> *problem);

extern bool las_glob_matches(void *glob, Slice<uint8_t> name);

extern void las_glob_free(void *glob);

extern void las_global_operands(GlobalHandle global, Sink<UseHandle> *uses);

extern bool las_has_collector(FunctionHandle function);

extern bool las_is_target_intrinsic(FunctionHandle function);

extern bool las_is_reserved(GlobalHandle global);

extern bool las_is_local(GlobalHandle global);

extern bool las_is_available_externally(GlobalHandle global);

extern bool las_is_extern_weak(GlobalHandle global);

extern bool las_is_interposable(GlobalHandle global);

extern Slice<uint8_t> las_comdat_name(GlobalHandle global);

extern void las_set_comdat_name(GlobalHandle global, Slice<uint8_t> name);

extern void las_local_copies(Slice<FunctionHandle> originals, Sink<FunctionHandle> *copies);

extern void las_erase_alias(GlobalHandle alias);

extern FunctionHandle las_declare_like(FunctionHandle function);

extern FunctionHandle las_forwarder(FunctionHandle function);

extern FunctionHandle las_take_arguments(FunctionHandle function, size_t new_count);

extern void las_delete_keeper(FunctionHandle keeper);

extern void las_set_discardable(GlobalHandle global, bool is_shared);

extern bool las_is_equivalent_copy(GlobalHandle global);

extern void las_share_comdat(GlobalHandle global, Option<GlobalHandle> model);

extern bool las_is_hidden(GlobalHandle global);

extern bool las_is_only_marked_local(GlobalHandle global);

extern void las_drop_dso_local(GlobalHandle global);

extern bool las_has_comdat_of_coff(GlobalHandle global);

extern bool las_touches_no_memory(FunctionHandle function);

extern bool las_has_string_attribute(FunctionHandle function, Slice<uint8_t> key);

extern Option<FunctionHandle> las_resolver(GlobalHandle ifunc);

extern bool las_collector_manages(FunctionHandle function, TypeHandle pointer);

extern LinkedSymbols las_linked_symbols();

extern bool las_expects_abi_checks();

extern void las_outlines(FunctionHandle function, Sink<Outline> *found);

extern void las_addresses(FunctionHandle function, uint32_t first, uint32_t last, Sink<Address> *found);

extern Slice<int32_t> las_shuffle_mask(InstructionHandle instruction);

extern Slice<uint32_t> las_field_path(InstructionHandle instruction);

extern bool las_is_inalloca(InstructionHandle instruction);

extern bool las_is_volatile(InstructionHandle instruction);

extern void las_drop_flags(InstructionHandle instruction);

extern Tag<Comparison> las_comparison(InstructionHandle instruction);

extern void las_set_gep_source(InstructionHandle gep, TypeHandle source);

extern bool las_has_target_scope(InstructionHandle instruction);

extern void las_set_system_scope(InstructionHandle instruction);

extern bool las_is_atomic(InstructionHandle instruction);

extern bool las_has_debug_records(InstructionHandle instruction);

extern void las_take_debug_records(InstructionHandle instruction, InstructionHandle from);

extern bool las_may_write_memory(InstructionHandle instruction);

extern bool las_has_attachments(InstructionHandle instruction);

extern void las_prefetch_surroundings(Slice<InstructionHandle> instructions);

extern bool las_intrinsic_accepts(IntrinsicHandle intrinsic, TypeHandle signature);

extern void las_intrinsic_name(RawModuleHandle module,
                               IntrinsicHandle intrinsic,
                               TypeHandle signature,
                               Sink<uint8_t> *name);

extern FunctionHandle las_declare_intrinsic(RawModuleHandle module, IntrinsicHandle intrinsic, TypeHandle signature);

extern TypeHandle las_vscale(TypeHandle ty, IntrinsicHandle *intrinsic);

extern Slice<uint8_t> las_intrinsic_base_name(IntrinsicHandle intrinsic);

extern PointerLayout las_pointer_layout(RawModuleHandle module, uint32_t space);

extern uint64_t las_size_and_alignment(RawModuleHandle module, TypeHandle ty, uint64_t *alignment);

extern uint64_t las_field_offset(RawModuleHandle module, TypeHandle ty, uint32_t field);

extern bool las_has_fixed_size(RawModuleHandle module, TypeHandle ty);

extern void las_layout_problem(Slice<uint8_t> layout, Sink<uint8_t> *problem);

extern void las_default_spaces(RawModuleHandle module, uint32_t (*spaces)[3]);

extern bool las_is_ready(LLVMTargetRef target);

extern Slice<uint8_t> las_back_ends();

extern Tag<MetadataKind> las_metadata_kind(MetadataHandle metadata);

extern Slice<Option<MetadataHandle>> las_metadata_operands(MetadataHandle metadata);

extern Option<ValueHandle> las_metadata_value(MetadataHandle metadata);

extern Slice<uint8_t> las_metadata_string(MetadataHandle metadata);

extern MetadataHandle las_empty_node(ContextHandle context);

extern void las_attachments(ValueHandle holder, Sink<Attachment> *out);

extern void las_set_attachment(InstructionHandle instruction, uint32_t kind, Option<MetadataHandle> node);

extern void las_add_global_attachment(GlobalHandle global, uint32_t kind, MetadataHandle node);

extern void las_named_operands(NamedMetadataHandle named, Sink<MetadataHandle> *out);

extern void las_set_named_operand(NamedMetadataHandle named, uint32_t index, MetadataHandle node);

extern void las_set_record_field(DebugRecordHandle record, RecordField field, MetadataHandle metadata);

extern MetadataHandle las_value_list(ContextHandle context, Slice<MetadataHandle> values);

extern void las_copy_metadata(Slice<MetadataHandle> nodes,
                              Slice<MetadataHandle> from,
                              Slice<MetadataHandle> to,
                              Sink<MetadataHandle> *copies);

extern MetadataHandle las_node_like(MetadataHandle node, Slice<Option<MetadataHandle>> operands, bool distinct);

extern bool las_is_distinct(MetadataHandle node);

extern void las_set_node_operand(MetadataHandle node, uint32_t index, MetadataHandle operand);

extern Option<MetadataHandle> las_subprogram(FunctionHandle function);

extern Option<MetadataHandle> las_location(InstructionHandle instruction);

extern uint32_t las_source_line(ValueHandle value, Slice<uint8_t> *file);

extern void las_set_line_zero(InstructionHandle instruction, MetadataHandle subprogram);

extern bool las_is_lazy(RawModuleHandle module);

extern void las_materialize(RawModuleHandle module, Sink<uint8_t> *problem);

extern void las_print_operands(RawModuleHandle module, Slice<ValueHandle> values, Sink<uint8_t> *out);

extern Slice<uint8_t> las_triple(RawModuleHandle module);

extern Slice<uint8_t> las_intrinsic_prefix(Slice<uint8_t> triple);

extern bool las_has_assembly(RawModuleHandle module);

extern void las_add_to_named_metadata(RawModuleHandle module, Slice<uint8_t> name, MetadataHandle node);

extern void las_erase_named_metadata(NamedMetadataHandle named);

extern Option<GlobalHandle> las_global_named(RawModuleHandle module, Slice<uint8_t> name);

extern Tag<Opcode> las_opcode(ValueHandle value);

extern void las_pack_fields(Slice<PackedField> fields, Sink<uint64_t> *offsets);

extern void las_set_problem(void *problem, Slice<uint8_t> text);

extern void las_add_to_function_manager(void *manager, const RawPass *pass);

extern void las_add_to_module_manager(void *manager, const RawPass *pass);

extern void las_add_to_legacy_manager(void *manager, const RawPass *pass);

extern void las_register_parser(void *builder, const RawParser *parser);

extern void las_call_at_end(void *builder, void (*end)(void*), void *data);

extern Tag<PipelineEnd> las_run_pipeline(Option<RawModuleHandle> module,
                                         LLVMTargetMachineRef target,
                                         Slice<uint8_t> text,
                                         const RawParser *parser,
                                         Sink<uint8_t> *problem);

extern LocationParts las_location_parts(MetadataHandle location);

extern void las_read_operands(Slice<Shared<MetadataHandle>> nodes,
                              bool skips_debug_info,
                              Sink<Shared<MetadataHandle>> *nodes_found,
                              Sink<Shared<ValueHandle>> *constants_found);

extern void las_initialize_targets();

extern bool las_has_narrow_pointers(Slice<uint8_t> triple);

extern Option<RawModuleHandle> las_parse(ContextHandle context,
                                         Slice<uint8_t> name,
                                         Slice<uint8_t> source,
                                         Slice<uint8_t> layout,
                                         Sink<uint8_t> *problem);

extern Tag<TypeKind> las_type_kind(TypeHandle ty);

extern uint64_t las_primitive_bits(TypeHandle ty);

extern TypeHandle las_function_type(TypeHandle result, Slice<TypeHandle> parameters, bool is_variadic);

extern uint64_t las_array_length(TypeHandle array);

extern bool las_is_scalable(TypeHandle ty);

extern Slice<TypeHandle> las_subtypes(TypeHandle ty);

extern Slice<uint8_t> las_extension_name(TypeHandle ty);

extern Slice<uint8_t> las_struct_name(TypeHandle ty);

extern TypeHandle las_type_with_subtypes(TypeHandle ty, Slice<TypeHandle> subtypes);

extern TypeHandle las_opaque_pointer(ContextHandle context, uint32_t space);

extern TypeHandle las_literal_struct(ContextHandle context, Slice<TypeHandle> fields, bool packed);

extern void las_set_struct_name(TypeHandle ty, Slice<uint8_t> name);

extern Option<TypeHandle> las_struct_named(ContextHandle context, Slice<uint8_t> name);

extern Shape las_shape(TypeHandle ty);

extern int32_t las_pointer_space(TypeHandle ty);

extern bool las_next_unusual_function(RawModuleHandle module, Option<FunctionHandle> previous, UnusualFunction *found);

extern Tag<ValueKind> las_value_kind(ValueHandle value);

extern TypeHandle las_type_of(ValueHandle value);

extern void las_set_type(ValueHandle value, TypeHandle ty);

extern Option<TypeHandle> las_stored_type(ValueHandle value);

extern Slice<uint8_t> las_name(ValueHandle value);

extern void las_set_name(ValueHandle value, Slice<uint8_t> name);

extern uint32_t las_argument_index(ValueHandle argument);

extern uint32_t las_operand_count(ValueHandle value);

extern Option<ValueHandle> las_operand(ValueHandle value, uint32_t index);

extern Option<UseHandle> las_slot(ValueHandle value, uint32_t index);

extern bool las_is_swifterror(ValueHandle value);

extern bool las_is_well_defined(ValueHandle value);

extern bool las_has_more_uses_than(ValueHandle value, uint32_t count);

extern bool las_is_used_by_metadata(ValueHandle value);

extern void las_set_use(UseHandle slot, ValueHandle value);

extern Option<ValueHandle> las_read_constant(RawModuleHandle module,
                                             ValueHandle content,
                                             uint64_t offset,
                                             TypeHandle ty);

extern uint64_t las_variable_alignment(GlobalHandle variable);

extern void las_remove_dead_constants(GlobalHandle global);

extern Slice<uint8_t> las_section(GlobalHandle global);

extern FunctionHandle las_new_function(RawModuleHandle module, TypeHandle signature, bool has_body);

extern Slice<uint8_t> las_asm_constraints(ValueHandle inline_asm);

extern Slice<uint8_t> las_asm_text(ValueHandle inline_asm);

extern void las_verify(RawModuleHandle module, Option<FunctionHandle> function, Sink<uint8_t> *complaints);

extern void *las_watch_new();

extern void las_watch_add(void *watch, ValueHandle value);

extern bool las_watch_fired(void *watch);

extern void las_watch_free(void *watch);

}  // extern "C"

}  // namespace las
