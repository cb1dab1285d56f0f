//! The places in a module where an attribute or metadata can stand.
//!
//! Each `unsafe` block here calls LLVM with handles from one live module, and a `Site` does not outlast a pass.

use super::kinds::{Form, Kind};
use crate::host::Ir;
use llvm_addrspaces::ValueRef;
use llvm_sys::analysis::{LLVMVerifierFailureAction, LLVMVerifyModule};
use llvm_sys::core::*;
use llvm_sys::prelude::*;
use llvm_sys::{LLVMAttributeFunctionIndex, LLVMAttributeReturnIndex, ir_reader};
use std::ffi::CStr;
use std::ptr::null_mut;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    Whole,
    Result,
    Parameter(u32),
}

impl Place {
    fn index(self) -> u32 {
        match self {
            Self::Whole => LLVMAttributeFunctionIndex,
            Self::Result => LLVMAttributeReturnIndex,
            Self::Parameter(position) => 1 + position,
        }
    }
}

#[derive(Clone)]
pub struct Site {
    holder: LLVMValueRef,
    pub place: Place,
    /// It finds the same thing after a pass, if that has kept the names. An unnamed value has none.
    pub name: Option<String>,
    /// The function that it is a part of the signature of, or of a direct call of.
    pub function: Option<String>,
    pub is_instruction: bool,
    pub is_variadic: bool,
    /// Of the value that it stands on. For a store that is what it stores, and for a whole function its signature.
    pub ty: String,
    /// The types of the parameters, for a whole function or call.
    pub parameters: Vec<String>,
    /// The verifier mostly treats sites alike for which this is equal.
    pub class: String,
}

/// A sample, in the context of a module.
#[derive(Clone, Copy)]
pub enum Claim {
    /// With whether it fits a function, a result and a parameter.
    Attribute(LLVMAttributeRef, [bool; 3]),
    Node(u32, LLVMMetadataRef),
}

fn list(first: LLVMValueRef, next: unsafe extern "C" fn(LLVMValueRef) -> LLVMValueRef) -> Vec<LLVMValueRef> {
    let some = |value: LLVMValueRef| (!value.is_null()).then_some(value);
    // SAFETY: see the top.
    std::iter::successors(some(first), |&value| some(unsafe { next(value) })).collect()
}

fn name_of(value: LLVMValueRef) -> Option<String> {
    // SAFETY: see the top.
    Some(unsafe { ValueRef::from_raw(value) }.name().to_string()).filter(|name| !name.is_empty())
}

fn text_of(ty: LLVMTypeRef) -> String {
    // SAFETY: see the top. The message is copied before it is freed.
    unsafe {
        let message = LLVMPrintTypeToString(ty);
        let text = CStr::from_ptr(message).to_string_lossy().into_owned();
        LLVMDisposeMessage(message);
        text
    }
}

fn parameters_of(signature: LLVMTypeRef) -> Vec<String> {
    // SAFETY: see the top. The vector has the length that LLVM has asked for.
    unsafe {
        let mut types = vec![null_mut(); LLVMCountParamTypes(signature) as usize];
        LLVMGetParamTypes(signature, types.as_mut_ptr());
        types.into_iter().map(text_of).collect()
    }
}

pub fn is_valid(ir: &Ir) -> bool {
    // SAFETY: see the top.
    unsafe { LLVMVerifyModule(ir.raw, LLVMVerifierFailureAction::LLVMReturnStatusAction, null_mut()) == 0 }
}

/// Those of intrinsics are left out, as LLVM gives those their attributes. Their calls count.
pub fn sites(ir: &Ir, form: Form) -> Vec<Site> {
    const VARIABLE: u32 = 0;
    const VARIADIC: u32 = 8;
    let mut all = Vec::new();
    let mut add = |holder, place, name, function: &Option<String>, ty, class: u32| {
        let is_variadic = class == VARIADIC;
        let is_signature = place == Place::Whole && class != VARIABLE && form != Form::OnInstruction;
        let parameters = if is_signature { parameters_of(ty) } else { Vec::new() };
        // SAFETY: see the top.
        let (ty, is_instruction) = (text_of(ty), unsafe { !LLVMIsAInstruction(holder).is_null() });
        let class = format!("{class} {}", if place == Place::Whole && form != Form::OnInstruction { "" } else { &ty });
        all.push(Site {
            holder,
            place,
            name,
            function: function.clone(),
            is_instruction,
            is_variadic,
            ty,
            parameters,
            class,
        });
    };
    // SAFETY: see the top.
    unsafe {
        for variable in
            list(LLVMGetFirstGlobal(ir.raw), LLVMGetNextGlobal).into_iter().filter(|_| form == Form::OnSymbol)
        {
            add(variable, Place::Whole, name_of(variable), &None, LLVMTypeOf(variable), VARIABLE);
        }
        for function in list(LLVMGetFirstFunction(ir.raw), LLVMGetNextFunction) {
            let (own, signature) = (name_of(function), LLVMGlobalGetValueType(function));
            if own.as_ref().is_some_and(|name| name.starts_with("llvm.")) {
                continue;
            }
            let inside = |part: Option<String>| Some(format!("{}: {}", own.as_ref()?, part?));
            if form != Form::OnInstruction {
                add(function, Place::Whole, own.clone(), &own, signature, 1 + LLVMIsDeclaration(function) as u32);
            }
            if form == Form::Attribute {
                add(function, Place::Result, inside(Some("its result".into())), &own, LLVMGetReturnType(signature), 3);
                for (position, parameter) in (0..).zip(list(LLVMGetFirstParam(function), LLVMGetNextParam)) {
                    let place = Place::Parameter(position);
                    add(function, place, inside(name_of(parameter)), &own, LLVMTypeOf(parameter), 4);
                }
            }
            let mut blocks = vec![null_mut(); LLVMCountBasicBlocks(function) as usize];
            LLVMGetBasicBlocks(function, blocks.as_mut_ptr());
            for user in
                blocks.into_iter().flat_map(|block| list(LLVMGetFirstInstruction(block), LLVMGetNextInstruction))
            {
                let (name, is_store) = (inside(name_of(user)), !LLVMIsAStoreInst(user).is_null());
                let is_call = !LLVMIsACallInst(user).is_null() || !LLVMIsAInvokeInst(user).is_null();
                if form == Form::OnInstruction {
                    let (moved, is_load) =
                        (if is_store { LLVMGetOperand(user, 0) } else { user }, !LLVMIsALoadInst(user).is_null());
                    let class = [is_store, is_load, is_call].iter().position(|&is| is).unwrap_or(3) as u32;
                    add(user, Place::Whole, name, &None, LLVMTypeOf(moved), class);
                } else if form == Form::Attribute && is_call {
                    let (callee, signature) = (LLVMGetCalledValue(user), LLVMGetCalledFunctionType(user));
                    let is_direct = !LLVMIsAFunction(callee).is_null() && LLVMGlobalGetValueType(callee) == signature;
                    let callee = name_of(callee).filter(|name| is_direct && !name.starts_with("llvm."));
                    let part = |part: &str| name.as_ref().map(|name| format!("{name}, {part}"));
                    add(user, Place::Whole, part("the call"), &callee, signature, 5);
                    add(user, Place::Result, name.clone(), &callee, LLVMTypeOf(user), 6);
                    for position in 0..LLVMGetNumArgOperands(user) {
                        let ty = LLVMTypeOf(LLVMGetOperand(user, position));
                        let class = if position < LLVMCountParamTypes(signature) { 7 } else { VARIADIC };
                        add(user, Place::Parameter(position), None, &callee, ty, class);
                    }
                }
            }
        }
    }
    all
}

/// Reads a module without verifying it, and takes something from it that belongs to the context.
fn take_from<T>(beside: &Ir, source: &str, take: impl FnOnce(LLVMModuleRef) -> T) -> Option<T> {
    let (mut module, mut message) = (null_mut(), null_mut());
    // SAFETY: LLVM copies the text, and the parser takes over the buffer.
    unsafe {
        let buffer =
            LLVMCreateMemoryBufferWithMemoryRangeCopy(source.as_ptr().cast(), source.len(), c"sample".as_ptr());
        ir_reader::LLVMParseIRInContext(LLVMGetModuleContext(beside.raw), buffer, &mut module, &mut message);
        let taken = (!module.is_null()).then(|| take(module));
        LLVMDisposeMessage(message);
        LLVMDisposeModule(module);
        taken
    }
}

fn attributes_at(holder: LLVMValueRef, place: Place) -> Vec<LLVMAttributeRef> {
    // SAFETY: see the top. The vector has the length that LLVM has asked for.
    unsafe {
        let is_function = !LLVMIsAFunction(holder).is_null();
        let count = if is_function { LLVMGetAttributeCountAtIndex } else { LLVMGetCallSiteAttributeCount };
        let get = if is_function { LLVMGetAttributesAtIndex } else { LLVMGetCallSiteAttributes };
        let mut all = vec![null_mut(); count(holder, place.index()) as usize];
        get(holder, place.index(), all.as_mut_ptr());
        all
    }
}

fn attachments(holder: LLVMValueRef) -> Vec<(u32, LLVMMetadataRef)> {
    // SAFETY: see the top. The entries are read before they are freed.
    unsafe {
        let (mut count, is_symbol) = (0, LLVMIsAInstruction(holder).is_null());
        let copy = if is_symbol { LLVMGlobalCopyAllMetadata } else { LLVMInstructionGetAllMetadataOtherThanDebugLoc };
        let entries = copy(holder, &mut count);
        let entry = |index| {
            (LLVMValueMetadataEntriesGetKind(entries, index), LLVMValueMetadataEntriesGetMetadata(entries, index))
        };
        let all = (0..count as u32).map(entry).collect();
        LLVMDisposeValueMetadataEntries(entries);
        all
    }
}

impl Claim {
    pub fn new(ir: &Ir, Kind { name, form, sample, .. }: &Kind) -> Self {
        // SAFETY: see the top. Attributes and nodes outlast the module that they were read from.
        unsafe {
            if *form != Form::Attribute {
                let take = |module| attachments(LLVMGetFirstGlobal(module))[0].1;
                let node = take_from(ir, &format!("@v = global i8 0, !sample !0 !0 = {sample}"), take).expect(sample);
                let context = LLVMGetModuleContext(ir.raw);
                return Self::Node(LLVMGetMDKindIDInContext(context, name.as_ptr().cast(), name.len() as u32), node);
            }
            let first_call = |module| LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(LLVMGetFirstFunction(module)));
            let found = [
                (Place::Whole, format!("i8 @g(i8 0) {sample}")),
                (Place::Result, format!("{sample} i8 @g(i8 0)")),
                (Place::Parameter(0), format!("i8 @g(i8 {sample} 0)")),
            ]
            .map(|(place, call)| {
                let source = format!("define void @f() {{ call {call} ret void }} declare i8 @g(i8)");
                take_from(ir, &source, |module| attributes_at(first_call(module), place))?.pop()
            });
            // On a function, the parser reads some as their successors.
            let attribute = *found.iter().flatten().next_back().expect(sample);
            Self::Attribute(attribute, found.map(|own| own == Some(attribute)))
        }
    }

    pub fn fits(self, site: &Site) -> bool {
        match (self, site.place) {
            (Self::Node(..), _) => true,
            (Self::Attribute(_, fits), Place::Whole) => fits[0],
            (Self::Attribute(_, fits), Place::Result) => fits[1],
            (Self::Attribute(_, fits), Place::Parameter(_)) => fits[2],
        }
    }

    /// What the site has of this kind: whether that is the sample itself.
    fn look_up(self, site: &Site) -> Option<bool> {
        // SAFETY: see the top.
        unsafe {
            match self {
                Self::Attribute(sample, _) => {
                    let kind =
                        |one| (LLVMIsStringAttribute(one) == 0).then(|| LLVMGetEnumAttributeKind(one)).ok_or(one);
                    let own = attributes_at(site.holder, site.place).into_iter().find(|&own| kind(own) == kind(sample));
                    own.map(|own| own == sample)
                }
                Self::Node(kind, node) => {
                    attachments(site.holder).iter().find(|own| own.0 == kind).map(|own| own.1 == node)
                }
            }
        }
    }

    pub fn is_on(self, site: &Site) -> bool {
        self.look_up(site) == Some(true)
    }

    pub fn has_kin_on(self, site: &Site) -> bool {
        self.look_up(site).is_some()
    }

    pub fn put_on(self, &Site { holder, place, is_instruction, .. }: &Site) {
        // SAFETY: see the top.
        unsafe {
            match (self, is_instruction) {
                (Self::Attribute(sample, _), true) => LLVMAddCallSiteAttribute(holder, place.index(), sample),
                (Self::Attribute(sample, _), false) => LLVMAddAttributeAtIndex(holder, place.index(), sample),
                (Self::Node(kind, node), true) => {
                    LLVMSetMetadata(holder, kind, LLVMMetadataAsValue(LLVMGetTypeContext(LLVMTypeOf(holder)), node))
                }
                (Self::Node(kind, node), false) => LLVMGlobalSetMetadata(holder, kind, node),
            }
        }
    }

    /// A string attribute is valid wherever it fits, and so never has to go again.
    pub fn take_off(self, &Site { holder, place, is_instruction, .. }: &Site) {
        // SAFETY: see the top.
        unsafe {
            match (self, is_instruction) {
                (Self::Attribute(sample, _), _) => {
                    assert_eq!(LLVMIsStringAttribute(sample), 0);
                    let remove =
                        if is_instruction { LLVMRemoveCallSiteEnumAttribute } else { LLVMRemoveEnumAttributeAtIndex };
                    remove(holder, place.index(), LLVMGetEnumAttributeKind(sample));
                }
                (Self::Node(kind, _), true) => LLVMSetMetadata(holder, kind, null_mut()),
                (Self::Node(kind, _), false) => LLVMGlobalEraseMetadata(holder, kind),
            }
        }
    }
}
