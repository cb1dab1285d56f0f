//! OpenCL's `printf` on the way to CUDA. A stand-in for `vprintf` hands the struct to this machine's `printf`.

use crate::host::Ir;
use regex_lite::Regex;

/// Each call becomes one of `printf` with the fields of its struct, read where CUDA would: at their natural alignment.
fn for_this_machine(text: &str) -> String {
    let texts = Regex::new(r#"(@format[\w.]*) = .* c"(.*)\\00""#).unwrap();
    let directive = Regex::new(r"%%|%[-+ #0-9.]*(ll)?([a-zA-Z])").unwrap();
    let mut stand_in = String::from("declare i32 @printf(ptr, ...)\ndefine i32 @vprintf(ptr %text, ptr %values) {\n");
    for (number, format) in texts.captures_iter(text).enumerate() {
        let name = &format[1];
        stand_in += &format!("%is{number} = icmp eq ptr %text, {name}\n");
        stand_in += &format!("br i1 %is{number}, label %yes{number}, label %no{number}\nyes{number}:\n");
        let (mut end, mut arguments) = (0u32, String::new());
        for found in directive.captures_iter(&format[2]).filter(|found| &found[0] != "%%") {
            let (ty, size) = match &found[2] {
                "s" => ("ptr", 8),
                "e" | "f" | "g" => ("double", 8),
                _ if found.get(1).is_some() => ("i64", 8),
                _ => ("i32", 4),
            };
            let at = end.next_multiple_of(size);
            stand_in += &format!("%at{number}.{at} = getelementptr i8, ptr %values, i32 {at}\n");
            stand_in += &format!("%v{number}.{at} = load {ty}, ptr %at{number}.{at}\n");
            (end, arguments) = (at + size, format!("{arguments}, {ty} %v{number}.{at}"));
        }
        assert!(arguments.matches(',').count() <= 32, "CUDA prints at most 32 values");
        stand_in += &format!("call i32 (ptr, ...) @printf(ptr %text{arguments})\nret i32 1\nno{number}:\n");
    }
    let flat = Ir::parse(text);
    flat.run("remove-addrspaces<force>");
    let text = flat.text();
    let kept = text.lines().filter(|line| !line.starts_with("target ") && !line.starts_with("declare i32 @vprintf"));
    format!("{}\n{stand_in}ret i32 -1\n}}\n", kept.collect::<Vec<_>>().join("\n"))
}

fn printed(format: &str, arguments: &str) -> String {
    let ir = Ir::parse(format!(
        "target triple = \"spir64\"
         @text = private addrspace(2) constant [{} x i8] c\"{format}\\00\"
         @word = private addrspace(2) constant [5 x i8] c\"word\\00\"
         declare spir_func i32 @printf(ptr addrspace(2), ...)
         define spir_func i32 @main() {{
           %status = call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @text, {arguments})
           ret i32 %status
         }}",
        format.len() + 1
    ));
    ir.run("retarget<triple=nvptx64-nvidia-cuda;layout=e-i64:64>");
    Ir::parse(for_this_machine(&ir.text())).output()
}

#[test]
fn vectors_strings_and_narrow_numbers_print_as_in_opencl() {
    assert_eq!(
        printed("%d %s %ld %.2f%%", "i32 -3, ptr addrspace(2) @word, i64 -8589934592, float 1.5"),
        "-3 word -8589934592 1.50%"
    );
    assert_eq!(printed("%hhd %hhx %hu %c", "i32 255, i32 -1, i32 -1, i32 65"), "-1 ff 65535 A");
    assert_eq!(
        printed(
            "<%#v2hhx> %v2hd %3.1v3hlf %v2lu",
            "<2 x i8> <i8 -6, i8 1>, <2 x i16> <i16 -2, i16 2>, <3 x float> <float 1.0, float 2.5, float 3.0>, \
             <2 x i64> <i64 -1, i64 0>"
        ),
        "<0xfa,0x1> -2,2 1.0,2.5,3.0 18446744073709551615,0"
    );
    let (wide, zeros) = ("<16 x i32> zeroinitializer", ["0"; 16].join(","));
    assert_eq!(
        printed("%v16hld|%v16hld|%v16hld|%d", &format!("{wide}, {wide}, {wide}, i32 7")),
        format!("{zeros}|{zeros}|{zeros}|7")
    );
}
