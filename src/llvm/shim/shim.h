// What the shim's files share. The shim exposes what LLVM's C API lacks, and holds no logic of the passes.
// Each `las_` function is declared in the Rust file that wraps it, and `make header` writes declarations.h from those.
#pragma once

// LLVM's own check would keep the library from loading. host.cpp lets it say what is wrong.
#define LLVM_DISABLE_ABI_BREAKING_CHECKS_ENFORCING 1

#include <llvm-c/Error.h>
#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>

namespace llvm {
class DbgRecord;
class Target;
class TargetMachine;
} // namespace llvm

namespace las {

// Rust's handles. One that is optional may be null.
using ValueHandle = llvm::Value *;
using InstructionHandle = llvm::Instruction *;
using CallHandle = llvm::CallBase *;
using PhiHandle = llvm::PHINode *;
using GepHandle = llvm::GEPOperator *;
using GlobalHandle = llvm::GlobalValue *;
using FunctionHandle = llvm::Function *;
using AttributeHolderHandle = llvm::Value *;
using BlockHandle = llvm::BasicBlock *;
using UseHandle = llvm::Use *;
using TypeHandle = llvm::Type *;
using MetadataHandle = llvm::Metadata *;
using NamedMetadataHandle = llvm::NamedMDNode *;
using DebugRecordHandle = llvm::DbgRecord *;
using RawModuleHandle = llvm::Module *;
using ContextHandle = llvm::LLVMContext *;
using AttributeListHandle = void *;
using AttributeHandle = void *;
using PassHandle = void;
using ParserHandle = void;
using LLVMTargetRef = const llvm::Target *;
using LLVMTargetMachineRef = llvm::TargetMachine *;
template <typename T> using Option = T;
template <typename T> using Shared = T;
template <typename Enum> using Tag = Enum;

} // namespace las

// clang takes a template that is not instantiated yet for an incomplete type.
#if defined(__clang__)
#pragma clang diagnostic ignored "-Wreturn-type-c-linkage"
#endif
#include "declarations.h"

// Marks what removal calls for every module. On a small one, each page of code that it touches costs more than the code
// there takes to run, so these functions lie side by side. hot.rs does the same for Rust.
#if defined(__ELF__)
#define LAS_HOT __attribute__((section(".text.hot.las")))
#else
#define LAS_HOT
#endif

namespace las {

template <typename Range> auto slice(const Range &Items) {
  return Slice<std::remove_cv_t<std::remove_pointer_t<decltype(Items.data())>>>{Items.data(), Items.size()};
}

template <typename T> llvm::ArrayRef<T> items(Slice<T> Items) { return {Items.data, Items.size}; }

inline Slice<uint8_t> bytes(llvm::StringRef Text) { return {Text.bytes_begin(), Text.size()}; }

inline llvm::StringRef text(Slice<uint8_t> Bytes) { return {reinterpret_cast<const char *>(Bytes.data), Bytes.size}; }

template <typename T> void append(Sink<T> *Out, Slice<T> Items) { Out->append(Out->vector, Items.data, Items.size); }

template <typename T> void push(Sink<T> *Out, const std::common_type_t<T> &Item) { append(Out, Slice<T>{&Item, 1}); }

// A function keeps placeholders, of a made-up address space, in the operands that it does not have.
inline bool isPresent(llvm::GlobalValue &Global, llvm::Use &Operand) {
  auto *F = llvm::dyn_cast<llvm::Function>(&Global);
  size_t Index = &Operand - Global.op_begin();
  return !F || (Index == 0 ? F->hasPersonalityFn() : Index == 1 ? F->hasPrefixData() : F->hasPrologueData());
}

} // namespace las
