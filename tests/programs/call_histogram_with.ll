%Shape = type { i32, i32 }

declare void @histogram(ptr, ptr, ptr byval(%Shape) align 4, ptr)

define void @callHistogramWith(ptr %values, ptr %totals, ptr %shape, ptr %block) {
  call void @histogram(ptr %values, ptr %totals, ptr byval(%Shape) align 4 %shape, ptr %block)
  ret void
}
