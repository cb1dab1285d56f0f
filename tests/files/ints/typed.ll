; passes: replace-ptrs-with-ints,verify-ptrs-as-ints
; llvm: 15-15
%node = type { %node*, i32 }
@table = global i32 (%node*)* @value
define i32 @value(%node* %n) {
  %link = getelementptr %node, %node* %n, i64 0, i32 0
  %next = load %node*, %node** %link
  %field = getelementptr %node, %node* %next, i64 0, i32 1
  %value = load i32, i32* %field
  ret i32 %value
}
define i32 @caller() {
  %n = alloca %node
  %link = bitcast %node* %n to %node**
  store %node* %n, %node** %link
  %direct = call i32 @value(%node* %n)
  %function = load i32 (%node*)*, i32 (%node*)** @table
  %indirect = call i32 %function(%node* %n)
  ret i32 %indirect
}
