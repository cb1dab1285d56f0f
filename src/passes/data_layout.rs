//! Edits the text of a data layout.

/// The fields that name the address space of allocas, of functions and of variables. A missing one means 0.
pub const SPACE_FIELDS: [char; 3] = ['A', 'P', 'G'];

fn fields(layout: &str) -> impl Iterator<Item = &str> {
    layout.split('-').filter(|field| !field.is_empty())
}

/// The space that one of the `SPACE_FIELDS` names.
pub fn space_of(layout: &str, letter: char) -> u32 {
    fields(layout).filter_map(|field| field.strip_prefix(letter)?.parse().ok()).last().unwrap_or(0)
}

/// Sends the `SPACE_FIELDS` through `map`, and drops one that becomes 0.
pub fn with_mapped_spaces(layout: &str, map: impl Fn(u32) -> u32) -> String {
    let mut result: Vec<String> = fields(layout).map(String::from).collect();
    for letter in SPACE_FIELDS {
        let old = space_of(layout, letter);
        if map(old) != old {
            let position = result.iter().position(|field| field.starts_with(letter)).unwrap_or(result.len());
            result.retain(|field| !field.starts_with(letter));
            if map(old) != 0 {
                result.insert(position, format!("{letter}{}", map(old)));
            }
        }
    }
    result.join("-")
}

pub fn without_non_integral(layout: &str) -> String {
    fields(layout).filter(|field| !field.starts_with("ni:")).collect::<Vec<_>>().join("-")
}
