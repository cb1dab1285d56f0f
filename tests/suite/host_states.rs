//! The states in which a host leaves its modules and contexts.

use crate::host::{Context, Ir};
use llvm_sys::core::*;

const STRIP: &str = "remove-julia-addrspaces";

const SHARED: &str = r#"
%Box = type { ptr addrspace(10), i64 }
@boxes = linkonce_odr addrspace(10) global [2 x %Box] zeroinitializer
declare void @llvm.memset.p11.i64(ptr addrspace(11), i8, i64, i1)
define linkonce_odr ptr addrspace(10) @get(ptr addrspace(10) %object, ptr byval(%Box) %copy) {
  %derived = addrspacecast ptr addrspace(10) %object to ptr addrspace(11)
  call void @llvm.memset.p11.i64(ptr addrspace(11) %derived, i8 0, i64 8, i1 false)
  store %Box { ptr addrspace(10) inttoptr (i64 64 to ptr addrspace(10)), i64 1 }, ptr %copy, !note !0
  ret ptr addrspace(10) getelementptr (i8, ptr addrspace(10) @boxes, i64 16)
}
!0 = !{ptr addrspace(10) null}
"#;

fn stripped_alone() -> String {
    let ir = Ir::parse(SHARED);
    assert!(ir.run(STRIP));
    ir.text()
}

#[test]
fn modules_that_share_structs_and_constants_are_stripped_in_turn_and_linked() {
    let first = Ir::parse(SHARED);
    let (second, before) = (first.clone(), first.text());
    first.run(STRIP);
    second.verify();
    assert_eq!(second.text().replace("%Box.addrspaces.1", "%Box"), before);
    second.run(STRIP);
    assert_eq!((first.text(), second.text()), (stripped_alone(), stripped_alone()));
    first.link(second);
    assert_eq!(first.text(), stripped_alone());
}

#[test]
fn another_module_stays_valid_when_its_intrinsic_spells_a_struct() {
    const SPELLING: &str = "declare i1 @llvm.is.constant.s_Boxs(%Box)
        define i1 @ask(%Box %box) { %known = call i1 @llvm.is.constant.s_Boxs(%Box %box) ret i1 %known }";
    for pipeline in [STRIP, "remove-addrspaces", "retarget<triple=air64;layout=e;10-11=0>"] {
        for both_spell_it in [true, false] {
            let second = Ir::parse(format!("target triple = \"spir64\"\n{SHARED}{SPELLING}"));
            let (first, before) = (second.clone(), second.text());
            if !both_spell_it {
                // SAFETY: both functions exist, and the second is used only by the first.
                ["ask", "llvm.is.constant.s_Boxs"]
                    .iter()
                    .for_each(|name| unsafe { LLVMDeleteFunction(first.function(name).as_raw()) });
            }
            first.run(pipeline);
            second.verify();
            assert_eq!(second.text(), before);
            second.run(pipeline);
            first.verify();
        }
    }
}

#[test]
fn dead_constants_on_a_global_do_no_harm() {
    for pipeline in [STRIP, "move-globals<from=10;to=0>", "move-globals<from=10;to=3>"] {
        let ir = Ir::parse(SHARED);
        // SAFETY: all handles come from the live module.
        unsafe {
            let (context, global) = (LLVMGetModuleContext(ir.raw), LLVMGetNamedGlobal(ir.raw, c"boxes".as_ptr()));
            let mut dead = [global, LLVMConstAddrSpaceCast(global, LLVMPointerType(LLVMInt8TypeInContext(context), 0))];
            LLVMConstStructInContext(context, dead.as_mut_ptr(), 2, 0);
            ir.run(pipeline);
            // Replacing a global rebuilds every constant on top of it, dead ones too.
            let space = LLVMGetPointerAddressSpace(LLVMTypeOf(global));
            let other = LLVMAddGlobalInAddressSpace(ir.raw, LLVMInt8TypeInContext(context), c"other".as_ptr(), space);
            LLVMReplaceAllUsesWith(global, other);
            assert!(LLVMGetFirstUse(global).is_null());
            LLVMDeleteGlobal(global);
        }
        ir.verify();
        assert_eq!(Ir::parse(ir.text()).text().matches("@other").count(), 2);
    }
}

#[test]
fn a_lazily_loaded_module_is_read_first() {
    let ir = Context::new().load_lazily(&Ir::parse(SHARED).bitcode());
    assert!(!ir.text().contains("%derived"));
    assert!(llvm_addrspaces::remove_julia_addrspaces(&mut ir.module()).unwrap());
    assert_eq!(ir.text(), stripped_alone());
}

#[test]
fn a_context_may_discard_names() {
    for pipeline in [STRIP, "replace-ptrs-with-ints", "move-params<from=10;to=0>,propagate-julia-addrspaces"] {
        let [discarding, keeping] = [true, false].map(|discards| {
            let context = Context::new();
            if discards {
                context.discard_names();
            }
            let ir = context.parse(Ir::parse(SHARED).bitcode());
            assert!(ir.run(pipeline));
            ir.run("strip");
            ir.text()
        });
        assert_eq!(discarding, keeping);
    }
}

#[test]
fn separate_contexts_work_on_separate_threads() {
    let expected = stripped_alone();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..100).for_each(|_| assert_eq!(stripped_alone(), expected)));
        }
    });
}
