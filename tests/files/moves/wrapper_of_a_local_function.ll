; passes: move-params<to=3>
; llvm: 15-
; has: define internal fastcc i8 @read.as0\(ptr byval\(i8\) %cell\) #\d comdat\(\$table\) \{\n.*\n  %2 = call fastcc i8 @read\(
$table = comdat any
@table = linkonce_odr constant ptr @read, comdat
define internal fastcc i8 @read(ptr byval(i8) %cell) comdat($table) {
  %value = load i8, ptr %cell
  ret i8 %value
}
