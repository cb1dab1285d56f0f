//! Turns one list of options into a struct, its builder methods, its parser and its help.

/// Each line reads `field: Type = SYNTAX,` and its comment is the help.
///
/// A pipeline spells the field with `-` for `_`, unless `field as "key"` says otherwise. An `Option` may be left out, and
/// a `Vec` may be given several times. C and Julia pass options as text, so they need no change.
macro_rules! options {
    (
        $(#[doc = $doc:literal])*
        $name:ident {
            $($(#[doc = $help:literal])* $field:ident $(as $key:literal)?: $kind:ident $(<$item:ident>)? = $syntax:expr,)*
        }
    ) => {
        $(#[doc = $doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        pub struct $name {
            $(pub(super) $field: $kind $(<$item>)?,)*
        }

        impl $name {
            $(
                $(#[doc = $help])*
                #[must_use]
                pub fn $field(mut self, $field: $crate::passes::declare::given!($kind $($item)?)) -> Self {
                    $crate::passes::declare::store!($kind, self.$field, $field);
                    self
                }
            )*

            pub(in crate::edit::passes) fn read(entries: &mut $crate::passes::declare::Entries) -> Self {
                let mut options = Self::default();
                $(
                    let (key, repeats) = ([$($key,)? stringify!($field)][0], stringify!($kind) == "Vec");
                    for value in entries.take(key, concat!($($help),*), repeats, $syntax) {
                        options = options.$field($crate::passes::declare::given!($kind, value));
                    }
                )*
                options
            }
        }

        /// Reads the text that a pipeline has between the angle brackets.
        impl std::str::FromStr for $name {
            type Err = $crate::Error;

            fn from_str(text: &str) -> Result<Self, $crate::Error> {
                $crate::passes::check_llvm()?;
                let mut entries = $crate::passes::declare::Entries::split(text);
                let options = Self::read(&mut entries);
                entries.finish().map(|()| options)
            }
        }
    };
}

/// The type that a builder method takes, or else one value in that type.
macro_rules! given {
    (Vec $item:ident) => { impl IntoIterator<Item = $crate::passes::declare::given!($item)> };
    (Option $item:ident) => { $crate::passes::declare::given!($item) };
    (String) => { impl Into<String> };
    ($item:ident) => { $item };
    (Vec, $value:expr) => { [$value] };
    ($kind:ident, $value:expr) => { $value };
}

macro_rules! store {
    (Vec, $field:expr, $values:expr) => {
        for value in $values {
            $field.push(value.into());
        }
    };
    (Option, $field:expr, $value:expr) => {
        $field = Some($value.into())
    };
    ($kind:ident, $field:expr, $value:expr) => {
        $field = $value
    };
}

pub(crate) use {given, options, store};
