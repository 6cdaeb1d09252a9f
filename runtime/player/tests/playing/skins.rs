use egui::{Color32, FontDefinitions, FontFamily, Key, Rect, pos2};
use egui_kittest::Harness;
use tilesaga_player::canvas::Textures;
use tilesaga_player::{Host, Player, fonts, skin_sample};
use tilesaga_project::{Asset, NineSlice, Project, Skin};
use tilesaga_scene::{Art, check_font};
use tilesaga_sim::Rules;

use crate::scene::Building;
use crate::screen::{Screen, picture};
use crate::talking::chat;

fn typewriter() -> Vec<u8> {
    let fonts = FontDefinitions::default();
    fonts.font_data[&fonts.families[&FontFamily::Monospace][0]].bytes().into()
}

fn skinned(font: Vec<u8>) -> Project {
    let mut project = chat(r#"a={text="[b]Quick[/b] brown foxes jump over the lazy dog";};"#);
    for name in ["panel.png", "button.png", "title.png"] {
        project.images.insert(name, picture(24, 24));
    }
    project.fonts.insert("own.ttf", Asset(font));
    let slice = |image: &str| Some(NineSlice { image: image.into(), ..NineSlice::default() });
    project.settings_mut().skin = Skin {
        panel: slice("panel.png"),
        button: slice("button.png"),
        font: Some("own.ttf".into()),
        text_size: 150,
        ink: Some(0xffff00),
        title_picture: Some("title.png".into()),
        ..Skin::default()
    };
    project
}

#[test]
fn a_skin_dresses_the_title_the_dialog_box_and_the_pack() {
    let host = Host { has_title: true, ..Host::default() };
    let screen = &mut Screen::hosted(skinned(typewriter()), host);
    assert!(screen.picture("title.png").unwrap().contains_rect(screen.rect("Game")));
    let title = screen.format_of("Quit");
    assert!(title.font_id.family != FontFamily::Proportional && title.font_id.size == 24.0);
    for (keys, words) in
        [(vec![Key::Enter, Key::I], "Close"), (vec![Key::I, Key::Num1], "Continue")]
    {
        screen.press(&keys);
        let format = screen.format_of(words);
        assert_eq!(
            (format.font_id.family, format.color),
            (title.font_id.family.clone(), Color32::YELLOW)
        );
        assert!(screen.picture("panel.png").is_some() && screen.picture("button.png").is_some());
        assert!(screen.picture("title.png").is_none());
    }
}

#[test]
fn a_damaged_font_or_image_gives_way_to_the_built_in_skin() {
    let whole = typewriter();
    for font in [Vec::new(), b"no font at all".into(), whole[..whole.len() / 2].into()] {
        assert!(check_font(&font).is_err());
        let mut project = skinned(font);
        project.images.insert("panel.png", Asset::default());
        let screen = &mut Screen::on(project);
        screen.press(&[Key::Num1]);
        assert_eq!(screen.format_of("Continue").font_id.family, FontFamily::Proportional);
    }
}

#[test]
fn no_flaw_in_a_font_stops_the_game() {
    let (whole, mut random) = (typewriter(), fastrand::Rng::with_seed(1));
    for round in 0..40 {
        let mut font = whole.clone();
        // The tables that describe the whole font are near its beginning.
        let (reach, flaws) = [(600, 6), (font.len(), 2000)][round % 2];
        (0..flaws).for_each(|_| font[random.usize(..reach)] = random.u8(..));
        let screen = &mut Screen::on(skinned(font));
        screen.press(&[Key::Num1]);
        screen.assert_shows("Continue");
    }
}

#[test]
fn a_skin_changes_nothing_around_the_game_or_its_sample() {
    let project = skinned(typewriter());
    let art = Art::of(&project);
    let mut player =
        Player::new(Rules::new(project.clone()), art.clone(), Host::default()).unwrap();
    let (mut textures, mut labels) = (Textures::default(), Vec::new());
    let mut harness = Harness::builder()
        .with_context_setup(|context| context.set_fonts(fonts::definitions()))
        .build_ui(|ui| {
            let mut label = |ui: &mut egui::Ui| {
                labels.push((ui.label("The editor").rect.size(), ui.style().clone()));
            };
            label(ui);
            let rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(320.0, 220.0));
            skin_sample(ui, rect, &project, &art, &mut textures, "Smith", "");
            ui.allocate_ui(rect.size(), |ui| player.ui(ui, true));
            label(ui);
        });
    harness.run_steps(4);
    drop(harness);
    assert!(labels.iter().all(|label| *label == labels[0]));
}
