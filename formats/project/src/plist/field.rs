//! How single values, lists and options are read from a plist and written to one.

use std::fmt;
use std::sync::Arc;

use smol_str::SmolStr;

use super::Tree;

pub(crate) type Read<T> = Result<T, Misread>;

/// Why a value could not be read, and where it stands.
#[derive(Debug)]
pub(crate) struct Misread {
    pub cause: String,
    pub path: Vec<Step>,
    pub line: Option<usize>,
    pub is_doubled_key: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Key(SmolStr),
    Index(usize),
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => f.write_str(key),
            Self::Index(index) => write!(f, "#{}", index + 1),
        }
    }
}

impl Misread {
    pub fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), path: Vec::new(), line: None, is_doubled_key: false }
    }

    pub fn doubled(key: &str) -> Self {
        let cause = format!("the key “{key}” stands twice; remove one or give it another name");
        Self { is_doubled_key: true, ..Self::new(cause) }.under(key)
    }

    pub fn within(mut self, step: Step) -> Self {
        self.path.insert(0, step);
        self
    }

    pub fn under(self, key: &str) -> Self {
        self.within(Step::Key(key.into()))
    }

    pub fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }
}

pub(crate) trait Field: Sized {
    fn read(tree: Tree) -> Read<Self>;
    fn write(&self) -> Tree;
}

/// An enum that files spell as one of a few words.
pub trait Keyword: Copy + PartialEq + 'static {
    const ALL: &'static [Self];
    /// The spelling in files.
    fn word(self) -> &'static str;
    /// The name that designers see.
    fn label(self) -> &'static str;
}

impl<T: Keyword> Field for T {
    fn read(tree: Tree) -> Read<Self> {
        let text = tree.spelling().unwrap_or_default();
        let found = T::ALL.iter().find(|each| each.word().eq_ignore_ascii_case(text.trim()));
        found.copied().ok_or_else(|| {
            let words: Vec<_> = T::ALL.iter().map(|each| each.word()).collect();
            tree.is_not(&format!("one of {}", words.join(", ")))
        })
    }

    fn write(&self) -> Tree {
        Tree::Text(SmolStr::new_static(self.word()))
    }
}

impl Field for SmolStr {
    fn read(tree: Tree) -> Read<Self> {
        tree.spelling().ok_or_else(|| tree.is_not("a <string>"))
    }

    fn write(&self) -> Tree {
        Tree::Text(self.clone())
    }
}

impl Field for String {
    fn read(tree: Tree) -> Read<Self> {
        SmolStr::read(tree).map(Into::into)
    }

    fn write(&self) -> Tree {
        Tree::Text(self.into())
    }
}

impl Field for bool {
    fn read(tree: Tree) -> Read<Self> {
        let truth = tree.spelling().and_then(|text| crate::Literal::from(&*text).as_bool());
        truth.ok_or_else(|| tree.is_not("true or false"))
    }

    fn write(&self) -> Tree {
        Tree::Bool(*self)
    }
}

macro_rules! integer_fields {
    ($($integer:ty),*) => {$(
        impl Field for $integer {
            fn read(tree: Tree) -> Read<Self> {
                let number = match &tree {
                    Tree::Int(number) => Some(*number),
                    other => other.spelling().and_then(|text| text.trim().parse().ok()),
                };
                let number = number.ok_or_else(|| tree.is_not("a whole number"))?;
                Self::try_from(number)
                    .map_err(|_| tree.is_not(&format!("{} to {}", Self::MIN, Self::MAX)))
            }

            fn write(&self) -> Tree {
                Tree::Int(i64::from(*self))
            }
        }
    )*};
}

integer_fields!(u8, u16, u32, i16, i32, i64);

impl<T: Field> Field for Option<T> {
    fn read(tree: Tree) -> Read<Self> {
        T::read(tree).map(Some)
    }

    fn write(&self) -> Tree {
        self.as_ref().map_or(Tree::Absent, T::write)
    }
}

impl<T: Field> Field for Arc<T> {
    fn read(tree: Tree) -> Read<Self> {
        T::read(tree).map(Arc::new)
    }

    fn write(&self) -> Tree {
        T::write(self)
    }
}

impl<T: Field> Field for Vec<T> {
    fn read(tree: Tree) -> Read<Self> {
        let Tree::Array(items) = tree else { return Err(tree.is_not("an <array>")) };
        let mut read = Vec::with_capacity(items.len());
        for (index, item) in items.into_iter().enumerate() {
            read.push(T::read(item).map_err(|error| error.within(Step::Index(index)))?);
        }
        Ok(read)
    }

    fn write(&self) -> Tree {
        Tree::Array(self.iter().map(T::write).collect())
    }
}
