%Shape = type { i32, i32 }

declare void @histogram(ptr, ptr, ptr byval(%Shape) align 4)

define void @callHistogram(ptr %values, ptr %totals, ptr %shape) {
  call void @histogram(ptr %values, ptr %totals, ptr byval(%Shape) align 4 %shape)
  ret void
}
