//! Edits the text of a data layout.

/// The fields that name the address space of allocas, of functions and of variables. A missing one means 0.
const SPACE_FIELDS: [char; 3] = ['A', 'P', 'G'];

fn fields(layout: &str) -> impl Iterator<Item = &str> {
    layout.split('-').filter(|field| !field.is_empty())
}

/// Sets those three spaces, and drops the field of one that becomes 0.
#[cold]
pub fn with_default_spaces(layout: &str, old: [u32; 3], new: [u32; 3]) -> String {
    let mut result: Vec<String> = fields(layout).map(String::from).collect();
    for ((letter, new), old) in SPACE_FIELDS.into_iter().zip(new).zip(old) {
        if new != old {
            let position = result.iter().position(|field| field.starts_with(letter)).unwrap_or(result.len());
            result.retain(|field| !field.starts_with(letter));
            if new != 0 {
                result.insert(position, format!("{letter}{new}"));
            }
        }
    }
    result.join("-")
}

pub fn without_non_integral(layout: &str) -> String {
    fields(layout).filter(|field| !field.starts_with("ni:")).collect::<Vec<_>>().join("-")
}
