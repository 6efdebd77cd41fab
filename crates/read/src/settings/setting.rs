//! One option: unset or set.

use crate::diagnostic::site::Site;

/// What the settings say about one option.
#[derive(Clone, Default)]
pub enum Setting<T> {
    /// Nothing.
    #[default]
    Unset,
    /// A value.
    #[non_exhaustive]
    Set {
        /// The value.
        value: T,
        /// Where the option's name stands.
        name: Site,
        /// Where the value stands.
        site: Site,
        /// Whether it comes from an included file, which may serve other levels too.
        is_included: bool,
    },
}

impl<T> Setting<Vec<T>> {
    /// What the option lists, which is nothing if it is unset.
    pub fn items(&self) -> &[T] {
        self.get().map_or(&[], Vec::as_slice)
    }
}

impl<T> Setting<T> {
    /// A value that a flag or a method gives, and that has no place in any settings.
    pub fn given_by_front(value: T) -> Self {
        Self::Set { value, name: Site::Call, site: Site::Call, is_included: false }
    }

    /// The value, if it is set.
    pub fn get(&self) -> Option<&T> {
        if let Self::Set { value, .. } = self { Some(value) } else { None }
    }

    /// Where the value stands, if it is set.
    pub fn site(&self) -> Option<Site> {
        if let Self::Set { site, .. } = self { Some(*site) } else { None }
    }

    /// Where the name stands, if the option is set.
    pub fn name(&self) -> Option<Site> {
        if let Self::Set { name, .. } = self { Some(*name) } else { None }
    }

    pub fn is_unset(&self) -> bool {
        matches!(self, Self::Unset)
    }

    pub(crate) fn is_included(&self) -> bool {
        matches!(self, Self::Set { is_included: true, .. })
    }

    /// Takes the included value where this is unset.
    pub(crate) fn include(&mut self, included: Self) {
        if self.is_unset() {
            *self = included;
            if let Self::Set { is_included, .. } = self {
                *is_included = true;
            }
        }
    }
}
