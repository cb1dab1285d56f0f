//! Every attribute and kind of metadata, on each thing that a pass changes.
