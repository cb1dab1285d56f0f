// Plain C++ for a CPU, to be taken to SPIR-V.
namespace {

template <int Size> struct Matrix {
  float Cells[Size][Size];

  float &at(int Row, int Column) { return Cells[Row][Column]; }
};

constexpr float Weights[3] = {0.25f, 0.5f, 0.25f};

template <int Size> float weightedTrace(Matrix<Size> Copy) {
  float Sum = 0;
  for (int Index = 0; Index < Size; ++Index)
    Sum += Copy.at(Index, Index) * Weights[Index];
  return Sum;
}

} // namespace

Matrix<3> Shared;

extern "C" float traces(int Row) {
  Matrix<3> Own = Shared;
  Own.at(Row, Row) = 2;
  return weightedTrace(Own) + weightedTrace(Shared);
}
