; Device code as a front end without address spaces writes it. The target cannot tell where the pointers lead.
@weights = external constant [4 x float]

define void @scale(ptr %in, ptr %out, i32 %index) {
  %from = getelementptr float, ptr %in, i32 %index
  %value = load float, ptr %from
  %entry = getelementptr [4 x float], ptr @weights, i32 0, i32 %index
  %weight = load float, ptr %entry
  %scaled = fmul float %value, %weight
  store float %scaled, ptr %out
  ret void
}
