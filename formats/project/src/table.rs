//! Definitions by name, in a map whose copies share what they have in common.

use std::borrow::Borrow;
use std::sync::Arc;

use imbl::OrdMap;
use imbl::ordmap::DiffItem;
use smol_str::SmolStr;

use crate::plist::{Field, Misread, Read, Tree};
use crate::{Name, natural_order};

/// Compares by address, so that finding what changed costs no more than the change.
#[derive(Debug)]
struct Row<T>(Arc<T>);

impl<T> Clone for Row<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Row<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

#[derive(Debug)]
pub struct Table<T, K: Ord = Name> {
    rows: OrdMap<K, Row<T>>,
    file_order: Option<Arc<[K]>>,
}

impl<T, K: Ord + Clone> Table<T, K> {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn shared<Q: Ord + ?Sized>(&self, key: &Q) -> Option<&Arc<T>>
    where
        K: Borrow<Q>,
    {
        self.rows.get(key).map(|row| &row.0)
    }

    pub fn get<Q: Ord + ?Sized>(&self, key: &Q) -> Option<&T>
    where
        K: Borrow<Q>,
    {
        self.shared(key).map(|row| &**row)
    }

    pub fn contains<Q: Ord + ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
    {
        self.rows.contains_key(key)
    }

    pub fn get_mut<Q: Ord + ?Sized>(&mut self, key: &Q) -> Option<&mut T>
    where
        K: Borrow<Q>,
        T: Clone,
    {
        self.rows.get_mut(key).map(|row| Arc::make_mut(&mut row.0))
    }

    pub fn insert(&mut self, key: impl Into<K>, row: T) {
        self.insert_shared(key.into(), Arc::new(row));
    }

    pub fn insert_shared(&mut self, key: K, row: Arc<T>) {
        self.rows.insert(key, Row(row));
    }

    pub fn remove<Q: Ord + ?Sized>(&mut self, key: &Q) -> Option<Arc<T>>
    where
        K: Borrow<Q>,
    {
        self.rows.remove(key).map(|row| row.0)
    }

    /// The rows in the order of their keys.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&K, &Arc<T>)> {
        self.rows.iter().map(|(key, row)| (key, &row.0))
    }

    pub fn keys(&self) -> impl DoubleEndedIterator<Item = &K> {
        self.rows.keys()
    }

    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut T>
    where
        T: Clone,
    {
        self.rows.iter_mut().map(|(_, row)| Arc::make_mut(&mut row.0))
    }

    /// The keys of the rows that were added, removed or replaced since `older`.
    pub fn changed_since<'a>(&'a self, older: &'a Self) -> impl Iterator<Item = &'a K> {
        older.rows.diff(&self.rows).map(|item| match item {
            DiffItem::Add(key, _) | DiffItem::Remove(key, _) => key,
            DiffItem::Update { new: (key, _), .. } => key,
        })
    }

    /// The keys whose rows differ from those of `older` in what they say.
    pub fn differing_from<'a>(&'a self, older: &'a Self) -> impl Iterator<Item = &'a K>
    where
        T: PartialEq,
    {
        self.changed_since(older).filter(|key| self.get(*key) != older.get(*key))
    }

    /// Whether this is an untouched copy of `other`.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        self.changed_since(other).next().is_none()
    }

    pub(crate) fn file_order(&self) -> &[K] {
        self.file_order.as_deref().unwrap_or_default()
    }
}

impl<T, K: Ord> Default for Table<T, K> {
    fn default() -> Self {
        Self { rows: OrdMap::new(), file_order: None }
    }
}

impl<T, K: Ord + Clone> Clone for Table<T, K> {
    fn clone(&self) -> Self {
        Self { rows: self.rows.clone(), file_order: self.file_order.clone() }
    }
}

impl<T: Eq, K: Ord + Clone> PartialEq for Table<T, K> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.differing_from(other).next().is_none()
    }
}

impl<T: Eq, K: Ord + Clone> Eq for Table<T, K> {}

impl<T, K: Ord + Clone> FromIterator<(K, T)> for Table<T, K> {
    fn from_iter<I: IntoIterator<Item = (K, T)>>(rows: I) -> Self {
        let rows = rows.into_iter().map(|(key, row)| (key, Row(Arc::new(row))));
        Self { rows: rows.collect(), file_order: None }
    }
}

impl<T: Field, K: Field + Ord + Clone> Field for Table<T, K> {
    fn read(tree: Tree) -> Read<Self> {
        let Tree::Dict(entries) = tree else { return Err(tree.is_not("a <dict>")) };
        let mut table = Self::default();
        let mut order = Vec::with_capacity(entries.len());
        for (text, value) in entries {
            let key = K::read(Tree::Text(text.clone())).map_err(|error| error.under(&text))?;
            table.insert(key.clone(), T::read(value).map_err(|error| error.under(&text))?);
            // A tile's key can be spelled in more ways than one.
            if table.len() == order.len() {
                return Err(Misread::doubled(&text));
            }
            order.push(key);
        }
        table.file_order = Some(order.into());
        Ok(table)
    }

    /// Old keys keep their order, and new ones are merged in at their sorted position.
    fn write(&self) -> Tree {
        let entry = |key: &K| -> Option<(SmolStr, Tree)> {
            Some((key.write().spelling()?, self.get(key)?.write()))
        };
        let old_keys: std::collections::BTreeSet<&K> = self.file_order().iter().collect();
        let mut new: Vec<_> =
            self.keys().filter(|key| !old_keys.contains(key)).filter_map(entry).collect();
        new.sort_by(|a, b| natural_order(&a.0, &b.0));
        let mut new = new.into_iter().peekable();
        let mut entries = Vec::with_capacity(self.len());
        for old in self.file_order().iter().filter_map(entry) {
            entries.extend(std::iter::from_fn(|| {
                new.next_if(|(key, _)| natural_order(key, &old.0).is_lt())
            }));
            entries.push(old);
        }
        entries.extend(new);
        Tree::Dict(entries)
    }
}
