//! The database's tables, and the form of each kind of definition.

use egui::{Key, PointerButton};
use tilesaga_app::Command;
use tilesaga_project::*;

use crate::window::{CTRL, PLAIN, Window, sample};

impl Window {
    /// Makes a definition from the palette, which leaves its form showing.
    pub fn define(&mut self, kind: Kind, name: &str) {
        self.create(Command::Palette, &format!("New {}…", kind.label()));
        self.enter(name);
    }

    /// Types a number and confirms it.
    pub fn set(&mut self, name: &str, number: impl ToString) {
        self.fill(name, &number.to_string());
        self.press(Key::Enter);
    }
}

pub fn making(kind: Kind, name: &str) -> Window {
    let mut window = Window::on(sample("starter"));
    window.define(kind, name);
    window
}

/// Three creatures in their table, whose health sorts differently as text and as a number.
fn zoo() -> Window {
    let mut project = Project::default();
    for (name, health, faction) in
        [("ant", 9, None), ("bear", 100, Some("wild")), ("cat", 20, None)]
    {
        let faction = faction.map(Name::from);
        project.creatures.insert(name, Creature { health, faction, ..Creature::default() });
    }
    project.factions.insert("wild", Faction::default());
    let mut window = Window::on(project);
    window.run(Command::ShowCreatures);
    window
}

/// The creatures that the table lists, from the top.
fn listed(window: &Window) -> Vec<String> {
    let mut names = window.names();
    let table = names.iter().position(|name| name == "Sort by Name").unwrap_or(names.len());
    names.drain(table..).filter(|name| window.project().creatures.contains(name.as_str())).collect()
}

#[test]
fn a_table_sorts_numbers_as_numbers_and_filters_by_any_column() {
    let window = &mut zoo();
    window.click("Sort by Health");
    assert_eq!(listed(window), ["ant", "cat", "bear"]);
    window.click("Sort by Health");
    assert_eq!(listed(window), ["bear", "cat", "ant"]);
    window.fill("Filter", "WILD");
    assert_eq!(listed(window), ["bear"]);
    window.fill("Filter", "tame");
    assert!(window.shows("Nothing matches."));
    assert_eq!(window.editor().document().undo_label(), None);
}

#[test]
fn the_arrow_keys_and_a_right_click_choose_the_row_to_work_on() {
    let window = &mut zoo();
    window.press(Key::ArrowDown);
    window.create(Command::Rename, "bull");
    window.drag_with(PointerButton::Secondary, PLAIN, &[window.rect("cat").center()]);
    window.click("Rename…");
    window.enter("cow");
    assert_eq!(window.project().names(Kind::Creature), ["ant", "bull", "cow"]);
}

#[test]
fn every_kind_is_made_duplicated_renamed_and_deleted() {
    use Kind::*;
    let window = &mut Window::on(sample("starter"));
    for kind in [Creature, Brain, Attack, Effect, Item, Faction, Terrain, Button, Routine] {
        let before = window.project().clone();
        window.define(kind, "first");
        window.click("Duplicate");
        window.create(Command::Rename, "second");
        assert_eq!(window.project().changed_since(&before, kind), ["first", "second"]);
        window.click("Delete");
        assert_eq!(window.project().changed_since(&before, kind), ["first"]);
    }
}

#[test]
fn what_is_used_lists_its_uses_and_asks_before_it_is_deleted() {
    let window = &mut zoo();
    window.run(Command::ShowFactions);
    window.click("Delete");
    assert!(window.shows("It is still used here."));
    window.click("Keep it");
    window.create(Command::Rename, "feral");
    window.click("Used in 1 place");
    window.harness.run_steps(20);
    window.click("creature bear");
    assert_eq!(window.value("Faction"), "feral");
}

#[test]
fn a_creature_is_given_every_field() {
    let window = &mut making(Kind::Creature, "eel");
    window.pick("Sprite", "crab");
    window.pick("Faction", "monsters");
    window.pick("Brain", "chase");
    window.pick("Add to Groups", "fish");
    let numbers = [
        "Health",
        "Strength",
        "Armour",
        "Step",
        "Sight",
        "Hearing",
        "Experience",
        "Most weight",
        "Space",
    ];
    (11..).zip(numbers).for_each(|(number, name)| window.set(name, number));
    ["bite", "zap"].into_iter().for_each(|attack| window.pick("Add to Attacks", attack));
    window.click("Move attack 1 down");
    ["coin", "coin", "pearl"].into_iter().for_each(|item| window.pick("Add to Pack", item));
    window.click("Remove item 2");
    window.click("sea");
    let eel = window.project().creatures.get("eel").unwrap();
    let wanted = Creature {
        sprite: Some("crab".into()),
        faction: Some("monsters".into()),
        brain: Some("chase".into()),
        groups: vec!["fish".into()],
        health: 11,
        strength: 12,
        armour: 13,
        step: Ticks(14),
        sight: 15,
        hearing: 16,
        experience: 17,
        most_weight: 18,
        space: 19,
        attacks: vec!["zap".into(), "bite".into()],
        pack: vec![ItemCount { item: "coin".into(), count: 2, ..ItemCount::default() }],
        habitat: vec!["sea".into()],
        ..eel.clone()
    };
    assert_eq!(*eel, wanted);
}

#[test]
fn a_new_name_in_a_picker_is_defined_in_the_same_step_unless_it_will_not_do() {
    let window = &mut making(Kind::Creature, "eel");
    window.pick("Brain", "{odd}");
    assert!(window.shows("A name cannot hold"));
    assert_eq!(window.project().creatures.get("eel").unwrap().brain, None);
    window.in_one_step(|window| window.pick("Brain", "lurk"));
    window.click("Go to brain lurk");
    window.pick("Behaviour", "Flees");
    assert_eq!(window.project().brains.get("lurk").unwrap().behaviour, Behaviour::Flee);
}

#[test]
fn a_brain_shows_the_fields_of_its_behaviour_and_forgets_the_others() {
    let window = &mut making(Kind::Brain, "robot");
    let brain = |window: &Window| window.project().brains.get("robot").unwrap().clone();
    assert!(!window.shows("Prey") && !window.shows("Reach"));
    window.pick("Behaviour", "Hunts");
    window.pick("Prey", "villagers");
    assert_eq!(brain(window).prey, Some("villagers".into()));
    window.pick("Behaviour", "Follows");
    window.pick("Leader", "guard");
    window.set("Reach", 2);
    window.click("Fights hostiles in view");
    window.set("Memory", 7);
    window.click("Blocks a strike that is about to land");
    let Brain { prey, leader, reach, fights, memory, blocks, .. } = brain(window);
    assert_eq!((prey, leader), (None, Some("guard".into())));
    assert_eq!((reach, fights, memory, blocks), (2, true, 7, true));
}

#[test]
fn a_brain_gives_orders_and_reacts_to_commands() {
    let window = &mut making(Kind::Brain, "captain");
    window.click("Gives orders");
    window.pick("Command", "charge");
    window.click("Add a reaction");
    window.pick("On hearing", "thie");
    window.set("For", 9);
    window.click("Add a reaction");
    window.pick("On hearing", "char");
    window.pick("It", "Switches");
    window.pick("To brain", "wander");
    let brain = window.project().brains.get("captain").unwrap();
    assert_eq!(brain.orders.as_ref().unwrap().command, "charge");
    let [first, second] = &brain.reactions[..] else { panic!("{brain:?}") };
    assert_eq!((&*first.command, first.deed, first.turns), ("thief", Deed::Attack, 9));
    assert_eq!((&*second.command, second.brain.as_deref()), ("charge", Some("wander")));
}

#[test]
fn an_attacks_pattern_is_clicked_on_a_grid() {
    let window = &mut making(Kind::Attack, "swing");
    let pattern = |window: &Window| -> Vec<_> {
        let attack = window.project().attacks.get("swing").unwrap();
        attack.pattern.iter().map(|at| (at.x, at.y)).collect()
    };
    window.click("Sweep");
    window.in_one_step(|window| window.click("Tile 0,-1"));
    window.click("Tile 0,0");
    window.click("Larger grid");
    window.click("Tile 0,-4");
    assert_eq!(pattern(window), [(-1, -1), (1, -1), (0, -4)]);
    assert!(window.rect("Tile 0,-4").top() < window.rect("Tile 0,0").top());
}

#[test]
fn an_attack_strikes_shoots_or_summons() {
    let window = &mut making(Kind::Attack, "spell");
    let attack = |window: &Window| window.project().attacks.get("spell").unwrap().clone();
    assert!(!window.shows("Flight"));
    window.click("Shot");
    for (name, number) in
        [("Damage", 3), ("Wind-up", 50), ("Recovery", 70), ("Range", 9), ("Flight", 5)]
    {
        window.set(name, number);
    }
    window.pick("Sprite", "pearl");
    window.pick("Uses up", "coin");
    window.pick("Effect", "burning");
    window.click("Burst");
    let shot = attack(window);
    assert_eq!((shot.damage, shot.range, shot.pattern.len()), (3, 9, 9));
    assert_eq!([shot.wind_up, shot.recovery, shot.flight], [50, 70, 5].map(Ticks));
    let names = [shot.sprite, shot.ammunition, shot.effect];
    assert_eq!(names.map(Option::unwrap), ["pearl", "coin", "burning"]);
    window.click("Summons");
    window.pick("Creature", "crab");
    window.set("Most alive", 5);
    let Attack { summon, range, sprite, effect, .. } = attack(window);
    assert_eq!((range, sprite, effect), (0, None, None));
    assert_eq!(summon.map(|it| (it.creature, it.most_alive)), Some(("crab".into(), 5)));
    assert!(!window.shows("Pattern"));
}

#[test]
fn an_effect_is_set_up() {
    let window = &mut making(Kind::Effect, "venom");
    window.set("Lasts", 450);
    assert!(window.shows("4.5 turns") && !window.shows("Pulse every"));
    window.set("Each pulse", -2);
    window.set("Pulse every", 50);
    window.set("Speed", -30);
    window.pick("Brain", "wander");
    window.click("Makes a thrall");
    let venom = window.project().effects.get("venom").unwrap();
    assert_eq!((venom.duration, venom.health_change, venom.pulse), (Ticks(450), -2, Ticks(50)));
    assert_eq!(
        (venom.bonus.speed, venom.thrall, venom.brain.as_deref()),
        (-30, true, Some("wander"))
    );
    assert!(window.shows("-30% speed, thrall"));
}

#[test]
fn an_item_is_worn_used_and_thrown() {
    let window = &mut making(Kind::Item, "torch");
    window.pick("Slot", "Weapon");
    window.pick("Attack", "burn");
    for (name, number) in [("Weight", 3), ("Stack", 5), ("Sight", 2), ("Damage", 4), ("Range", 6)] {
        window.set(name, number);
    }
    window.click("Using or throwing it uses it up");
    window.pick("Add event", "Hurt");
    let torch = window.project().items.get("torch").unwrap();
    assert_eq!((torch.slot, torch.attack.as_deref()), (Some(Slot::Weapon), Some("burn")));
    assert_eq!((torch.weight, torch.stack, torch.bonus.sight), (3, 5, 2));
    assert_eq!((torch.throw_damage, torch.throw_range, torch.consumed), (4, 6, true));
    assert_eq!((torch.on_use.len(), torch.on_landing.len()), (0, 1));
}

#[test]
fn a_key_item_has_no_weight_and_is_not_thrown() {
    let window = &mut making(Kind::Item, "seal");
    window.click("Key item");
    assert!(!window.shows("Stack") && !window.shows("When it is thrown"));
    window.pick("Add event", "Heal");
    window.set("Takes", 500);
    let seal = window.project().items.get("seal").unwrap();
    assert_eq!((seal.is_key, seal.on_use.len(), seal.use_time), (true, 1, Ticks(500)));
}

#[test]
fn hostility_shows_and_ends_from_either_side() {
    let window = &mut making(Kind::Faction, "pirates");
    let foes = |window: &Window, of| window.project().factions.get(of).unwrap().hostile_to.clone();
    window.click("Hostile to villagers");
    assert_eq!(foes(window, "pirates"), ["villagers"]);
    window.create(Command::Palette, "villagers (faction)");
    assert!(window.shows("is hostile to villagers in return"));
    window.in_one_step(|window| window.click("Hostile to pirates"));
    assert!(foes(window, "pirates").is_empty() && foes(window, "villagers").is_empty());
}

#[test]
fn a_buttons_key_is_pressed_and_the_games_own_are_refused() {
    let window = &mut making(Kind::Button, "deploy");
    let key = |window: &Window| window.project().buttons.get("deploy").unwrap().key.clone();
    window.click("Key");
    for taken in [Key::ArrowUp, Key::Space, Key::Enter] {
        window.press(taken);
        assert!(window.shows(&format!("The game itself uses {}.", taken.name())));
    }
    window.chord(CTRL, Key::Num7);
    assert_eq!(key(window), "");
    window.press(Key::Num7);
    window.press(Key::Num8);
    assert_eq!(key(window), "7");
    window.click("Key");
    window.press(Key::Escape);
    window.press(Key::Num8);
    assert_eq!(key(window), "7");
    window.click("Remove the key");
    assert_eq!(key(window), "");
}

#[test]
fn a_button_calls_a_routine() {
    let window = &mut making(Kind::Button, "pay");
    window.fill("Label", "Pay up");
    window.click("Aimed at a tile");
    window.set("Takes", 0);
    window.fill("Works if", "coin");
    window.pick("Add event", "Call");
    window.pick("Routine", "toll");
    window.click("Go to routine toll");
    window.pick("Add event", "Take item");
    window.pick("Item", "coin");
    let pay = window.project().buttons.get("pay").unwrap();
    assert_eq!(
        (&*pay.label, pay.aimed, pay.time, pay.conditions.len()),
        ("Pay up", true, Ticks(0), 1)
    );
    assert!(matches!(&pay.triggers[0].events[..], [Event::Call(call)] if call.routine == "toll"));
    assert!(window.shows("take coin 1"));
}

#[test]
fn a_button_that_is_set_up_here_works_by_its_key_in_play() {
    let window = &mut making(Kind::Button, "deploy");
    window.click("Key");
    window.press(Key::Num7);
    window.pick("Add event", "Spawn");
    window.pick("Creature", "robot");
    window.set("Count", 3);
    window.run(Command::Play);
    window.press(Key::Num7);
    let actors = window.editor().game().unwrap().actors();
    assert_eq!(actors.filter(|(_, actor)| actor.creature().name == "robot").count(), 3);
}

#[test]
fn looking_at_every_row_of_the_samples_changes_nothing() {
    for name in ["lantern", "city"] {
        let window = &mut Window::on(sample(name));
        for &kind in Kind::ALL.iter().filter(|kind| !kind.has_folder()) {
            let names = window.project().names(kind);
            let Some(first) = names.first() else { continue };
            window.create(Command::Palette, &format!("{first} ({})", kind.label()));
            for _ in &names {
                window.harness.key_press(Key::ArrowDown);
                window.harness.step();
            }
        }
        assert_eq!(window.editor().document().undo_label(), None);
    }
}
