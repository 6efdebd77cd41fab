//! Campaigns of seeded random levels, against the brute force played level by level.

mod margins;
mod retries;

use std::collections::{BTreeMap, BTreeSet};

use dungeon::{
    BuiltInRules, Check, Direction, ErrorKind, Event, Failure, Level, LevelBuf, LoadError, Loader,
    MemoryFiles, Moves, Play, Pos, Potions, Save, Search, WALL, Way,
};

use super::brute::{STEPS, State, Thing, World};
use super::many_doors::chambers;
use super::random::{armed, drawn, ordinary, world_within};
use crate::random::Random;
use crate::solvers::rounds;

type Items = Vec<&'static str>;

#[derive(Debug)]
struct Game {
    /// They share their rules. The `carry` of the first is that of the game.
    levels: Vec<World>,
    keep: Items,
    /// A level and a room in it.
    required: Option<(usize, Pos)>,
    /// The meaning of that room, which may also be `optional`.
    check: &'static str,
    work_limit: u64,
}

impl Game {
    fn new(mut levels: Vec<World>, keep: &[&'static str]) -> Self {
        let first = levels[0].clone();
        for level in &mut levels {
            let World { grid, mut things, start, mut exits, .. } = level.clone();
            things.iter_mut().for_each(|thing| thing.1.truncate(1));
            exits.resize(if first.exits.is_empty() { 0 } else { exits.len().max(1) }, start);
            *level = World { grid, things, start, exits, loot: Vec::new(), ..first.clone() };
        }
        Self {
            levels,
            keep: keep.to_vec(),
            required: None,
            check: "required",
            work_limit: 400_000_000,
        }
    }

    fn random(random: &mut Random) -> Self {
        let make = [|random: &mut Random| world_within(random, (3, 4)), armed, ordinary];
        let kind = random.below(4);
        let level = |_| make[if kind < 3 { kind } else { random.below(3) }](random);
        let mut levels: Vec<World> = (0..2 + kind % 2).map(level).collect();
        for level in &mut levels {
            let open: Vec<Pos> = level.places().filter(|&at| level.is_open(at)).collect();
            for _ in 0..random.below(3) {
                let extra = [
                    Thing::Item("key", 1),
                    Thing::Item("sword", 1),
                    Thing::Once(4),
                    Thing::Once(-3),
                ];
                level.things.push((extra[random.below(4)], vec![open[random.below(open.len())]]));
            }
        }
        // The brute force is slow where health can climb far, and among many things.
        if levels[0].potions == Potions::Refill {
            levels[0].max_hp = levels[0].max_hp.min(12);
        }
        levels
            .iter_mut()
            .for_each(|level| _ = level.things.drain(..level.things.len().saturating_sub(6)));
        let keep: Items =
            ["key", "sword", "gem"].into_iter().filter(|_| random.percent(70)).collect();
        let mut game = Self::new(levels, &keep);
        let level = random.below(game.levels.len());
        let things = &game.levels[level].things;
        game.required = things.get(random.below(8)).map(|thing| (level, thing.1[0]));
        game
    }

    /// Chambers with a few more keys and swords, and then a level that wants some of them.
    fn demanding(random: &mut Random) -> Self {
        let mut first = chambers(random, 2, 2);
        for _ in 0..1 + random.below(3) {
            let at = (2 * random.below(2), [0, 1, 2, 4, 5, 6][random.below(6)]);
            first.things.push((
                Thing::Item(["key", "sword"][random.below(2)], 1 + random.below(4) as u32 / 3),
                vec![at],
            ));
        }
        let mut second = drawn(
            ["S . E", "door S . E", "S door E", "S door door E", "S . E / door # #"]
                [random.below(5)],
        );
        second
            .things
            .extend(random.percent(40).then(|| (Thing::Gate("sword", 1), second.exits.clone())));
        let required = Some((0, (0, 5)));
        Self { required, ..Self::new(vec![first, second], &["key", "sword"]) }
    }

    /// Corridors with two side rooms each, in which swords, keys and potions have their price.
    fn quest(random: &mut Random, levels: usize) -> Self {
        let costs =
            ["once(-1)", "once(-2)", "once(-3)", "once(-5)&resist", "door", "once(4)", "-1"];
        let gains = ["sword", "item", "item", "item", "once(3)", "once(7)"];
        let max_hp = 7 + random.below(8) as u32;
        let potions = if random.percent(30) { Potions::Refill } else { Potions::Once };
        let mut level = |_| {
            let [a, b, c, d] = [(); 4].map(|()| costs[random.below(costs.len())]);
            let [e, f] = [(); 2].map(|()| gains[random.below(gains.len())]);
            let floor = if random.percent(20) { "1" } else { "." };
            let text = format!("S {a} {floor} {b} E / {c} # {d} # # / {e} # {f} # #");
            let mut level = World { max_hp, potions, ..drawn(&text) };
            // The second sword helps too.
            for (thing, _) in &mut level.things {
                if let Thing::Resist(_, amount) = thing {
                    *amount = Some(3);
                }
            }
            level
        };
        Self::new((0..levels).map(&mut level).collect(), &["key", "sword"])
    }

    fn meanings(&self, index: usize, at: Pos, has_required: bool) -> String {
        let level = &self.levels[index];
        let effect = level.grid[at.0][at.1];
        let mut words = vec![if effect == WALL { "wall".to_owned() } else { effect.to_string() }];
        words.extend((at == level.start).then(|| "start".to_owned()));
        words.extend(level.exits.contains(&at).then(|| "exit".to_owned()));
        words.extend(
            (has_required && self.required == Some((index, at))).then(|| self.check.to_owned()),
        );
        for (number, (thing, rooms)) in level.things.iter().enumerate() {
            if matches!(thing, Thing::Stairs(to) | Thing::Teleport(to) if *to == at) {
                words.push(format!("landing(\"j{number}\")"));
            }
            words.extend((rooms[0] == at).then(|| match thing {
                Thing::Once(effect) => format!("once({effect})"),
                Thing::Item(name, count) => format!("item({name:?}, {count})"),
                Thing::Door(name, count) => format!("door({name:?}, {count})"),
                Thing::Gate(name, count) => format!("gate({name:?}, {count})"),
                Thing::GateAll(name) => format!("gate({name:?}, all)"),
                Thing::On(name) => format!("gate({name:?})"),
                Thing::Off(name) => format!("gate({name:?}, off)"),
                Thing::Switch(name) => format!("switch({name:?})"),
                Thing::OneWay(way) => format!("one_way({way})"),
                Thing::Stairs(_) => format!("stairs(\"j{number}\")"),
                Thing::Teleport(_) => format!("teleport(\"j{number}\")"),
                Thing::Resist(name, Some(amount)) => format!("resist({name:?}, {amount})"),
                Thing::Resist(name, None) => format!("resist({name:?})"),
            }));
        }
        words.join(", ")
    }

    fn load(&self, has_required: bool) -> Result<LevelBuf, LoadError> {
        self.load_with(has_required, "")
    }

    /// Writes each level as a table in which each room has a word and an arm of its own.
    fn load_with(&self, has_required: bool, options: &str) -> Result<LevelBuf, LoadError> {
        let mut files = MemoryFiles::new();
        let mut arms = ["key", "gem", "coin", "sword"]
            .map(|name| format!("{name} => item({name:?}),"))
            .concat();
        for (index, level) in self.levels.iter().enumerate() {
            let mut text = String::new();
            for (row, col) in level.places() {
                arms += &format!(
                    "w{index}x{row}x{col} => ({}),\n",
                    self.meanings(index, (row, col), has_required)
                );
                let end = if col + 1 == level.grid[0].len() { '\n' } else { ',' };
                text += &format!("w{index}x{row}x{col}{end}");
            }
            files = files.with(format!("l{index}.csv"), text);
        }
        let World { moves, potions, max_hp, step_cost, cut_corners, carry, collect, exits, .. } =
            &self.levels[0];
        let moves = match moves {
            Moves::RightDown => "right_down",
            Moves::FourWay => "four_way",
            _ => "eight_way",
        };
        let potions = if *potions == Potions::Once { "once" } else { "refill" };
        let paths: Vec<String> =
            (0..self.levels.len()).map(|index| format!("l{index}.csv")).collect();
        let rules = format!(
            "campaign = {paths:?}, keep = {:?}, moves = {moves}, potions = {potions}, max_hp = {max_hp},
            step_cost = {step_cost}, cut_corners = {cut_corners}, carry = {carry:?}, collect = {collect:?},
            allow = [open_locks, missing_names, nothing_to_collect], work_limit = {}, {}
            {options} legend = {{ {arms} }}", self.keep, self.work_limit,
            if exits.is_empty() { "exits = none," } else { "" }
        );
        Ok(Loader::new().with_files(files).with_rules(&rules)?.levels()?.remove(0))
    }

    fn entered_with(&self, index: usize, carry: &Items) -> World {
        World { carry: carry.clone(), ..self.levels[index].clone() }
    }

    fn kept(&self, level: &World, state: &State) -> Items {
        self.keep.iter().flat_map(|&name| vec![name; level.held(name, state) as usize]).collect()
    }

    /// Whether the game is won from a state of one level.
    fn wins_from(&self, index: usize, level: &World, state: State, hp: i64) -> bool {
        let mut entries = vec![(level.clone(), state, hp)];
        for next in index + 1.. {
            let mut best = BTreeMap::new();
            for (level, state, hp) in std::mem::take(&mut entries) {
                let ends = level.alive(state, hp, false).into_iter();
                for (state, hp) in ends.filter(|end| level.is_won(&end.0)) {
                    let known = best.entry(self.kept(&level, &state)).or_insert(hp);
                    *known = hp.max(*known);
                }
            }
            if next == self.levels.len() {
                return !best.is_empty();
            }
            for (kept, hp) in best {
                let level = self.entered_with(next, &kept);
                let (state, change) = level.begin(level.start);
                entries.push((level, state, hp + change));
            }
        }
        unreachable!("a campaign has a last level")
    }

    fn wins(&self, hp: i64) -> bool {
        let (state, change) = self.levels[0].begin(self.levels[0].start);
        self.wins_from(0, &self.levels[0], state, hp + change)
    }

    fn min_hp(&self) -> Option<u32> {
        let healths: Vec<i64> = (1..=i64::from(self.levels[0].max_hp).min(64)).collect();
        let wins = |hp| self.wins(hp);
        wins(*healths.last()?).then(|| healths[healths.partition_point(|&hp| !wins(hp))] as u32)
    }

    fn harmless(&self) -> Self {
        Self {
            levels: self.levels.iter().map(World::harmless).collect(),
            keep: self.keep.clone(),
            ..*self
        }
    }

    /// Each level as each walk can find it. The game must be harmless.
    fn arrivals(&self) -> Vec<(usize, World)> {
        let mut all = Vec::new();
        let mut carried = BTreeSet::from([self.levels[0].carry.clone()]);
        for index in 0..self.levels.len() {
            for carry in std::mem::take(&mut carried) {
                let level = self.entered_with(index, &carry);
                let states = level.alive(level.begin(level.start).0, 1, false).into_keys();
                carried.extend(
                    states.filter(|end| level.is_won(end)).map(|end| self.kept(&level, &end)),
                );
                all.push((index, level));
            }
        }
        all
    }

    fn unreachable_rooms(&self) -> usize {
        let mut entered = BTreeSet::new();
        for (index, level) in self.arrivals() {
            entered.extend(level.entered().into_iter().map(|at| (index, at)));
        }
        let open = |level: &World| level.places().filter(|&at| level.is_open(at)).count();
        self.levels.iter().map(open).sum::<usize>() - entered.len()
    }

    fn has_soft_lock(&self) -> bool {
        self.arrivals().iter().any(|(index, level)| {
            let mut states = level.alive(level.begin(level.start).0, 1, false).into_keys();
            states.any(|state| !self.wins_from(*index, level, state, 1))
        })
    }

    /// Whether the game can be won with a deadly trap in the required room.
    fn can_skip(&self) -> Option<bool> {
        let (index, (row, col)) = self.required?;
        let mut game = self.harmless();
        game.levels[index].things.retain(|thing| !matches!(thing.0, Thing::Resist(..)));
        game.levels[index].grid[row][col] = -9;
        Some(game.min_hp().is_some())
    }

    /// Plays some ways from a health by the brute force's rules and by `Play`, and compares each step
    /// and the last hint. Gives the health and the items with which each level was entered.
    fn play(&self, whole: Level<'_>, mut hp: i64, ways: Vec<Way>) -> (bool, Vec<(i64, Items)>) {
        let mut play = Play::new(whole, hp as u32);
        let mut entries = vec![(hp, self.levels[0].carry.clone())];
        let mut level = self.levels[0].clone();
        let mut steps = vec![level.begin(level.start)];
        let mut ways = ways.into_iter();
        loop {
            let state = steps[steps.len() - 1].0.clone();
            for (_, change) in steps {
                hp = if hp < 1 { 0 } else { (hp + change).min(level.max_hp.into()) };
            }
            let index = entries.len() - 1;
            if hp < 1 {
                assert!(play.is_dead(), "{self:?}");
                return (false, entries);
            } else if level.is_won(&state) && index + 1 < self.levels.len() {
                entries.push((hp, self.kept(&level, &state)));
                level = self.entered_with(index + 1, &entries[index + 1].1);
                steps = vec![level.begin(level.start)];
                continue;
            }
            let part = play.part().unwrap();
            let seen = (part.name, part.room(play.at()), i64::from(play.hp()), play.is_won());
            assert_eq!(
                seen,
                (&*format!("l{index}"), Some(state.at), hp, level.is_won(&state)),
                "{self:?}"
            );
            let next = ways.find_map(|way| {
                let steps = level.step(&state, way).filter(|_| !level.is_won(&state));
                let taken =
                    if let Way::Step(to) = way { play.step(to) } else { play.take_stairs() };
                assert_eq!(taken.is_ok(), steps.is_some(), "{way:?} in {self:?}");
                steps
            });
            if let Some(next) = next {
                steps = next;
                continue;
            }
            let (is_won, before, hint) = (play.is_won(), play.snapshot(), play.hint().unwrap());
            assert_eq!(hint.is_some(), self.wins_from(index, &level, state, hp), "{self:?}");
            if let Some(hint) = hint {
                hint.route().for_each(|step| play.follow(step).unwrap());
                assert!(play.is_won(), "{self:?}");
                play.restore(&before).unwrap();
                assert_eq!((play.is_won(), play.hint().unwrap().is_some()), (is_won, true));
            }
            return (is_won, entries);
        }
    }

    /// Compares everything, and gives `min_hp`. The error is for a game that is not well formed.
    fn compare(&self, random: &mut Random) -> Result<Option<u32>, LoadError> {
        let solved = match self.load(false) {
            Err(error)
                if !["cannot be won", "no exit can be reached", "`max_hp`"]
                    .iter()
                    .any(|words| error.to_string().contains(words)) =>
            {
                return Err(error);
            }
            solved => solved,
        };
        assert_eq!(
            solved.as_ref().ok().map(LevelBuf::min_hp),
            self.min_hp(),
            "{solved:?} for {self:?}"
        );
        let Ok(solved) = solved else { return Ok(None) };
        let level = solved.as_level();
        let ways = level
            .route()
            .map(|step| step.way)
            .filter(|way| !matches!(way, Way::Start | Way::Teleport));
        let (is_won, entries) = self.play(level, level.min_hp().into(), ways.collect());
        assert!(is_won, "{self:?}");
        for (part, (hp, items)) in level.parts().zip(entries) {
            let checkpoint = part.checkpoint.unwrap();
            let count = |name| items.iter().filter(|&&item| item == name).count() as u32;
            let kept = self.keep.iter().map(|&name| (name, count(name))).filter(|held| held.1 > 0);
            assert!(i64::from(checkpoint.hp()) == hp && checkpoint.kept().eq(kept), "{self:?}");
        }
        let way = |_| STEPS.get(random.below(9)).map_or(Way::Stairs, |step| Way::Step(step.0));
        let ways = (0..14).map(way).collect();
        self.play(level, (level.min_hp() + 2).min(level.max_hp()).into(), ways);

        let harmless = self.harmless();
        assert_eq!(solved.deny(Check::SoftLocks).is_err(), harmless.has_soft_lock(), "{self:?}");
        let (rules, search) =
            (BuiltInRules::new(level), Search::new().max_hp(self.levels[0].max_hp));
        let win = search.solve(&rules).unwrap();
        assert_eq!(win.min_hp(), level.min_hp(), "{self:?}");
        let ways =
            win.moves().iter().copied().filter(|way| !matches!(way, Way::Start | Way::Teleport));
        assert!(self.play(level, win.min_hp().into(), ways.collect()).0, "{self:?}");
        let locks = search.deny_soft_locks().solve(&rules.without_idle_things());
        assert_eq!(
            matches!(locks, Err(Failure::SoftLock { .. })),
            harmless.has_soft_lock(),
            "{self:?}"
        );
        assert_eq!(unreachable_rooms(&solved), harmless.unreachable_rooms(), "{self:?}");
        if let Some(can_skip) = self.can_skip() {
            assert_eq!(self.load(true).is_err(), can_skip, "{self:?}");
        }
        Ok(Some(level.min_hp()))
    }
}

#[test]
fn random_campaigns() {
    let random = &mut Random(27);
    let count = rounds(120);
    let answers: Vec<_> =
        (0..count).filter_map(|_| Game::random(random).compare(random).ok()).collect();
    let won = answers.iter().flatten().count();
    assert!(answers.len() > count * 2 / 3 && won > count / 4, "{won} won of {}", answers.len());
}

/// Under this work limit the planner's first try gives up at once, and the forward passes decide. Their
/// first searches are cut short.
#[test]
fn quests_agree_with_the_brute_force() {
    let random = &mut Random(33);
    let mut checked = 0;
    for round in 0..rounds(100) {
        let game = Game { work_limit: 2_000_000, ..Game::quest(random, 3 + round % 3) };
        // Explaining a loss is slow, and each `min_hp` above 1 is a proof of a loss too.
        let Some(min_hp) = game.min_hp() else { continue };
        let solved = game.load(false).unwrap_or_else(|error| panic!("{error} for {game:?}"));
        assert_eq!(solved.min_hp(), min_hp, "{game:?}");
        let level = solved.as_level();
        let ways = level.route().map(|step| step.way);
        let ways: Vec<Way> = ways.filter(|way| matches!(way, Way::Step(_))).collect();
        assert!(game.play(level, min_hp.into(), ways.clone()).0, "{game:?}");
        // The hint after a few steps is compared, with too little health in every other round.
        game.play(level, (min_hp - round as u32 % 2).max(1).into(), ways[..3].to_vec());
        checked += 1;
    }
    assert!(checked > rounds(100) / 3, "only {checked} could be won");
}

#[test]
fn the_step_that_wins_a_level_names_what_it_picked_up() {
    let game = Game::new(vec![drawn("S E&coin"), drawn("S&item lever on E")], &[]);
    let solved = game.load(false).unwrap();
    let mut play = Play::new(solved.as_level(), 1);
    play.step(Direction::Right).unwrap();
    let item = |event| if let Event::PickedUp { item, .. } = event { Some(item) } else { None };
    assert!(play.events().filter_map(item).eq(["coin", "key"]));
}

/// Under a low work limit the search for the kept items gives up at once, and the solver is asked instead.
#[test]
fn checks_agree_with_the_brute_force_also_in_haste() {
    let random = &mut Random(31);
    let mut counts = [0, 0];
    for round in 0..rounds(300) {
        let game =
            if round % 4 == 0 { Game::random(random).harmless() } else { Game::demanding(random) };
        let game = Game { work_limit: [300_000, 400_000_000][round % 3 / 2], ..game };
        let Ok(solved) = game.load(false) else { continue };
        let has_lock = match solved.deny(Check::SoftLocks).map_err(|error| error.kind()) {
            Err(ErrorKind::WorkLimit { .. }) => continue,
            found => found.is_err(),
        };
        assert_eq!(has_lock, game.has_soft_lock(), "{game:?}");
        assert_eq!(unreachable_rooms(&solved), game.unreachable_rooms(), "{game:?}");
        if let Some(can_skip) = game.can_skip() {
            assert_eq!(game.load(true).is_err(), can_skip, "{game:?}");
        }
        counts[usize::from(has_lock)] += 1;
    }
    assert!(counts.iter().all(|&count| count > rounds(300) / 20), "{counts:?} is one-sided");
}

#[test]
fn a_count_that_nobody_is_known_to_leave_with_is_no_soft_lock() {
    let mut second = drawn("S . E");
    second.things.push((Thing::Gate("sword", 1), vec![(0, 1)]));
    let game = Game::new(vec![drawn("S sword . / sword # . / . . E"), second], &["sword"]);
    let solved = Game { work_limit: 100_000, ..game }.load(false).unwrap();
    assert_eq!(solved.deny(Check::SoftLocks), Ok(()));
}

#[test]
fn a_soft_lock_between_levels_has_the_walk_that_leaves_too_little() {
    let route = |first: &str, second: &str| {
        let files =
            MemoryFiles::new().with("1.txt", "SE").with("2.txt", first).with("3.txt", second);
        let rules = r#"campaign = ["1.txt", "2.txt", "3.txt"], keep = ["key"], moves = four_way,
            deny = [soft_locks], legend = { 'k' => item("key"), 'D' => door("key") }"#;
        let error =
            Loader::new().with_files(files).with_rules(rules).unwrap().levels().unwrap_err();
        error.diagnostics()[0].route().unwrap().to_vec()
    };
    assert_eq!(route("SkE\n...", "SDE"), [(2, 0), (3, 0), (3, 1), (3, 2), (2, 2), (5, 0)]);
    assert_eq!(route("SkE\n#D#", "SDE"), [(2, 0), (2, 1), (3, 1), (2, 1), (2, 2), (5, 0)]);
}

fn unreachable_rooms(solved: &LevelBuf) -> usize {
    match solved.deny(Check::UnreachableRooms).map_err(|error| error.kind()) {
        Err(ErrorKind::Denied { count, .. }) => count,
        other => other.map(|()| 0).unwrap(),
    }
}

fn min_hp(first: World, later: &[&str], keep: &[&'static str]) -> Option<u32> {
    let levels = [first].into_iter().chain(later.iter().map(|text| drawn(text))).collect();
    Game::new(levels, keep).compare(&mut Random(0)).unwrap()
}

#[test]
fn two_levels_that_each_pass_can_be_too_much() {
    assert_eq!(min_hp(World { max_hp: 10, ..drawn("S -9 E") }, &["S -9 E"], &[]), None);
    assert_eq!(min_hp(drawn("S -9 E"), &["S -9 E"], &[]), Some(19));
}

#[test]
fn an_item_is_fetched_only_where_it_pays() {
    let later = ["S . E", "S once(-5)&resist E"];
    assert_eq!(min_hp(drawn("sword once(-3) S E"), &later, &["sword"]), Some(4));
    assert_eq!(min_hp(drawn("sword once(-7) S E"), &later, &["sword"]), Some(6));
    assert_eq!(min_hp(drawn("sword once(-3) S E"), &later, &[]), Some(6));
}

#[test]
fn a_potion_behind_the_exit_is_out_of_reach() {
    assert_eq!(min_hp(drawn("S E once(9)"), &["S -5 E"], &[]), Some(6));
    assert_eq!(min_hp(drawn("sword S E&resist&-1 once(9)"), &["S -5 E"], &[]), Some(6));
    let collecting = |text| World { collect: vec!["coin"], ..drawn(text) };
    assert_eq!(min_hp(collecting("S coin E once(9)"), &["S -5 E"], &[]), Some(6));
    assert_eq!(min_hp(collecting("coin S E once(9)"), &["S -5 E"], &[]), Some(1));
}

#[test]
fn the_last_thing_to_collect_ends_a_level_without_exits() {
    let first = World { collect: vec!["coin"], ..drawn("coin S coin once(9)") };
    assert_eq!(min_hp(first, &["S -5 coin"], &[]), Some(1));
    let first = World { collect: vec!["coin"], ..drawn("S coin coin once(9)") };
    assert_eq!(min_hp(first, &["S -5 coin"], &[]), Some(6));
}

#[test]
fn the_safest_hint_from_any_save_keeps_the_margin_of_the_brute_force() {
    let random = &mut Random(34);
    let mut checked = 0;
    for _ in 0..rounds(80) {
        let mut game = Game::random(random);
        let Ok(solved) = game.load(false) else { continue };
        let index = 1 + random.below(game.levels.len() - 1);
        let carry: Items = game.keep.iter().flat_map(|&name| vec![name; random.below(3)]).collect();
        let items: Vec<_> = carry.iter().map(|&name| (name, 1)).collect();
        let max_hp = game.levels[0].max_hp;
        let hp = 1 + random.below(max_hp.min(16) as usize) as u32;
        let mut play = Play::owning(solved, 1);
        play.load(&Save::new(&format!("l{index}"), hp, &items)).unwrap();
        let level = game.entered_with(index, &carry);
        let (state, change) = level.begin(level.start);
        if level.is_won(&state) {
            continue;
        }
        assert_eq!(i64::from(play.hp()), (i64::from(hp) + change).clamp(0, max_hp.into()));
        let keeps = |margin: &u32| {
            game.levels.iter_mut().for_each(|level| level.max_hp = max_hp - margin);
            let level = game.entered_with(index, &carry);
            game.wins_from(index, &level, state.clone(), (play.hp() - margin).into())
        };
        let margin = (0..play.hp()).take_while(keeps).last();
        let hint = play.safest_hint().unwrap();
        let told = hint.as_ref().map(|hint| (hint.margin(), hint.is_safest()));
        assert_eq!(told, margin.map(|margin| (margin, true)), "{game:?}");
        let Some(hint) = hint else { continue };
        for step in hint.route() {
            play.follow(step).unwrap();
            assert!(play.hp() > hint.margin(), "{game:?}");
        }
        assert!(play.is_won(), "{game:?}");
        checked += 1;
    }
    assert!(checked > rounds(80) / 10, "{checked}");
}
