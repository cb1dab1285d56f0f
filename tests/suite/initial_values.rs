//! The kernel that fills a block writes what the variable held, and stays small for a large one.

use crate::for_each_seed;
use crate::host::Ir;
use fastrand::Rng;

/// A type and a value. It has no padding, which nothing would write.
fn field(random: &mut Rng) -> (String, String) {
    let length = random.usize(1..3000);
    let mut listed = |ty: &str, value: &dyn Fn(&mut Rng) -> String| {
        let values: Vec<String> = (0..length).map(|_| format!("{ty} {}", value(random))).collect();
        (format!("[{length} x {ty}]"), format!("[{}]", values.join(", ")))
    };
    match length % 6 {
        0 => listed("i8", &|random| random.i8(..).to_string()),
        1 => listed("float", &|random| format!("{}.0", random.u8(..))),
        2 => listed("<{ i8, i16 }>", &|random| format!("<{{ i8 {}, i16 0 }}>", random.u8(..2))),
        3 => (format!("[{} x i8]", 1000 * length), "zeroinitializer".into()),
        4 => ("ptr".into(), "@format".into()),
        _ => ("i8".into(), "5".into()),
    }
}

#[test]
fn a_block_gets_the_bytes_of_its_variable_from_few_stores() {
    for_each_seed(6, |random| {
        let (types, values): (Vec<_>, Vec<_>) = (0..6).map(|_| field(random)).unzip();
        let fields: Vec<String> = types.iter().zip(&values).map(|(ty, value)| format!("{ty} {value}")).collect();
        let (ty, content) = (format!("<{{ {} }}>", types.join(", ")), format!("<{{ {} }}>", fields.join(", ")));
        let ir = Ir::parse(format!(
            "target triple = \"spir64\"\n@format = constant [3 x i8] c\"%d\\00\"
             @packed = internal addrspace(1) global {ty} {content}"
        ));
        ir.run("pack-variables<space=global>");
        let text = ir.text();
        let numbers = content.matches(',').count();
        assert!(text.matches("store ").count() < numbers / 6 + 400, "too many stores for {numbers} numbers");
        assert!(!regex_lite::Regex::new(r"memset.*i64 \d{5}").unwrap().is_match(&text));

        let size = format!("ptrtoint (ptr getelementptr ({ty}, ptr null, i64 1) to i64)");
        let for_host = text.replace("target triple = \"spir64\"", "").replace("spir_kernel", "");
        let program = format!(
            "{for_host}
             @wanted = global {ty} {content}
             @block = global {ty} zeroinitializer, align 32
             declare ptr @memset(ptr, i32, i64)
             declare i32 @memcmp(ptr, ptr, i64)
             declare i32 @printf(ptr, ...)
             define i32 @main() {{
               call ptr @memset(ptr @block, i32 171, i64 {size})
               call void @__init_variables(ptr addrspace(1) addrspacecast (ptr @block to ptr addrspace(1)))
               %order = call i32 @memcmp(ptr @block, ptr @wanted, i64 {size})
               call i32 (ptr, ...) @printf(ptr @format, i32 %order)
               ret i32 0
             }}"
        );
        assert_eq!(Ir::parse(program).output(), "0");
    });
}
