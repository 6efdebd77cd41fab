//! `check!` on large, easy levels, with and without their `deny`.

use crate::compiler::Compiler;

#[path = "../../tests/common/ordinary.rs"]
mod maps;

use maps::{field, levers, rules};

const SOFT_LOCKS: &str = "deny = [soft_locks]";

pub fn report(compiler: &Compiler) {
    let coins = |count| field(59, count, "TTvvv", 1);
    let families = [
        ("coins, teleports and ledges", [coins(60), coins(600)], "", SOFT_LOCKS),
        ("the same, all to collect", [coins(60), coins(600)], "collect = all,", SOFT_LOCKS),
        (
            "the same, unreachable checks",
            [coins(60), coins(600)],
            "collect = all,",
            "deny = [unreachable_rooms, unreachable_items]",
        ),
        ("levers and their gates", [levers(8, "E"), levers(80, "E")], "", SOFT_LOCKS),
    ];
    let check = |map: &str, options: &str| {
        format!("dungeon::check! {{ map = {map:?}, {}, {options} }}", rules(80))
    };
    for (name, [few, many], options, deny) in families {
        let denying = format!("{options} {deny}");
        let times = compiler.times(&[
            &check(&many, options),
            &check(&many, &denying),
            &check(&few, &denying),
        ]);
        println!(
            "{name:<32}{:>5.0} ms: {:.2}× without its deny, {:.2}× a tenth as many",
            times[1],
            times[1] / times[0],
            times[1] / times[2]
        );
    }
    for coins in [20, 30, 50] {
        let tour = |seed| {
            format!(
                "map = {:?}, {}, collect = all, step_cost = 1",
                field(41, coins, "", seed),
                rules(0)
            )
        };
        crate::mechanics::tally(compiler, &format!("a tour of {coins} coins"), &tour);
    }
    for (wanted, coins) in [(50, 50), (15, 20), (20, 30)] {
        let tour = |seed| {
            format!(
                "map = {:?}, moves = four_way, step_cost = 1, \
                 legend = {{ '*' => item(\"coin\"), 'E' => (exit, gate(\"coin\", {wanted})) }}",
                field(41, coins, "", seed)
            )
        };
        let name = format!("an exit that wants {wanted} of {coins} coins");
        crate::mechanics::tally(compiler, &name, &tour);
    }
}
