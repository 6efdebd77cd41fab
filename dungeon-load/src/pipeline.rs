//! The steps between parsing and expanding. Each goes on as far as earlier mistakes allow.

use crate::diagnostic::Mistakes;
use crate::draft::Draft;
use crate::legend;
use crate::read::{self, Files};
use crate::settings::{Request, Source};
use crate::solve::{self, Solved};

pub fn run(
    request: Request,
    files: &mut Files,
    mut mistakes: Mistakes,
) -> Result<Vec<Solved>, Mistakes> {
    let Request { called, source, mut options } = request;
    solve::conflicts::check(called, &mut options, &mut mistakes);
    let Some(source) = source else { return Err(mistakes) };

    // A level with a mistake leaves a `None`, so that its neighbours are not compared.
    let mut may_solve = mistakes.is_empty();
    let drafts: Vec<Option<Draft>> = match source.value {
        Source::Rows(rows) => {
            read::refuse_options(&options, &mut mistakes);
            vec![Some(Draft::from_rows(rows, source.site, &options, &mut mistakes))]
        }
        other => {
            let reading = read::read(&other, source.site, called, &options, files, &mut mistakes);
            may_solve &=
                solve::conflicts::moves_are_known(&reading.levels, &options, &mut mistakes);
            legend::apply(reading, &options, &mut mistakes)
        }
    };
    let levels = solve::all(drafts, called, &options, may_solve, &mut mistakes);
    mistakes.or(levels)
}
