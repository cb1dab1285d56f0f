%node = type { %node*, i32 }
@table = global i32 (%node*)* bitcast (i32 (i64)* @value to i32 (%node*)*)
define i32 @value(i64 %n) {
  %1 = inttoptr i64 %n to i64*
  %next = load i64, i64* %1, align 8
  %field = add i64 %next, 8
  %2 = inttoptr i64 %field to i32*
  %value = load i32, i32* %2, align 4
  ret i32 %value
}
define i32 @caller() {
  %n = alloca %node, align 8
  %n.int = ptrtoint %node* %n to i64
  %1 = bitcast %node* %n to i64*
  store i64 %n.int, i64* %1, align 8
  %direct = call i32 @value(i64 %n.int)
  %2 = bitcast i32 (%node*)** @table to i64*
  %function = load i64, i64* %2, align 8
  %3 = inttoptr i64 %function to i32 (i64)*
  %indirect = call i32 %3(i64 %n.int)
  ret i32 %indirect
}
