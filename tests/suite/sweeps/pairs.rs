//! Every ordered pair of passes, on programs that run.
