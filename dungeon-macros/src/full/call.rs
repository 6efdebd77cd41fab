//! The four macros that read levels, and the options that only some of them take.

use dungeon_load::__private::{Count, Purpose};
use dungeon_read::diagnostic::mistakes::Mistakes;
use dungeon_read::settings::Settings;
use dungeon_read::settings::conflicts::refuse;
use dungeon_read::settings::setting::Setting;
use dungeon_read::settings::values::{Denial, Source};

#[derive(Clone, Copy, PartialEq)]
pub enum Macro {
    Dungeon,
    Level,
    Levels,
    Check,
}

impl Macro {
    pub fn count(self) -> Count {
        match self {
            Self::Dungeon | Self::Level => Count::One,
            Self::Levels | Self::Check => Count::All,
        }
    }

    pub fn purpose(self) -> Purpose {
        match self {
            Self::Dungeon => Purpose::Number,
            Self::Level | Self::Levels => Purpose::Level,
            Self::Check => Purpose::Proof,
        }
    }

    /// Reports the options in the call that belong to another macro.
    pub fn check(self, settings: &Settings, mistakes: &mut Mistakes) {
        if self == Self::Levels {
            let message = "`levels!` takes every level: use `level!` for one, or leave some out \
                           with `except = [\"name\"]`";
            refuse(&settings.level, message, mistakes);
        }
        if self.count() == Count::All {
            return;
        }
        if let Setting::Set { value: Source::Files(_), site, .. } = settings.source {
            mistakes.push(site.mistake(
                "`files` gives several levels: use `levels!`, or `file` for one level, or `stack` \
                 for its layers",
            ));
        }
        let message = "`except` belongs to `levels!`: use that macro, or pick one level with \
                       `level = \"name\"`";
        if !settings.has_parts() {
            refuse(&settings.except, message, mistakes);
        }
        for denial in settings.deny.get().into_iter().flatten() {
            if denial.value == Denial::EasierThanPrevious {
                mistakes.push(denial.site.mistake(
                    "`easier_than_previous` compares levels: use `levels!`, or remove this check",
                ));
            }
        }
    }
}
