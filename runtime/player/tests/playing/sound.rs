//! The tests draw samples from the game as a device would.

use std::io::Cursor;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use egui::Key;
use tilesaga_player::{Audition, Feed, Host, SAMPLE_RATE};
use tilesaga_project::{Asset, ObjectState, Project, SoundSource};

use crate::scene::{Building, world};
use crate::screen::{Screen, running, with_buttons};

/// A tenth of a second of one level, which makes loudness easy to read.
fn level(level: f32, bits_per_sample: u16) -> Asset {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: 22_050,
        bits_per_sample,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, spec).unwrap();
    (0..2205).for_each(|_| {
        writer.write_sample((level * (1 << (bits_per_sample - 1)) as f32) as i32).unwrap()
    });
    writer.finalize().unwrap();
    Asset(file.into_inner())
}

fn project(drawing: &str, events: &[&str]) -> Project {
    let fields: Vec<_> = events.iter().map(|event| running(event)).collect();
    let buttons: Vec<_> = ["1", "2"].into_iter().zip(fields.iter().map(String::as_str)).collect();
    let mut project = with_buttons(world(drawing), &buttons);
    project.sounds.insert("high.wav", level(0.5, 16));
    project.sounds.insert("low.wav", level(-0.5, 8));
    project.sounds.insert("tone.ogg", Asset(include_bytes!("tone.ogg").into()));
    project
}

struct Ear(Feed);

fn listen(project: Project, folder: Option<&Path>) -> (Screen, Ear) {
    let feed = Arc::new(OnceLock::new());
    let plugged = feed.clone();
    let speaker = Arc::new(move |feed| _ = plugged.set(feed));
    let host = Host { speaker: Some(speaker), folder: folder.map(Into::into), ..Host::default() };
    (Screen::hosted(project, host), Ear(feed.get().unwrap().clone()))
}

impl Ear {
    fn hear(&self, seconds: f32) -> Vec<[f32; 2]> {
        let mut frames = vec![[0.0; 2]; (seconds * SAMPLE_RATE as f32).max(1.0) as usize];
        self.0.fill(frames.as_flattened_mut());
        frames
    }

    /// Waits for another thread to decode, until anything is heard.
    fn await_sound(&self) {
        let began = Instant::now();
        while self.hear(0.0) == [[0.0; 2]] {
            assert!(began.elapsed() < Duration::from_secs(20), "nothing is heard");
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    /// The level, in percent, after so long.
    fn after(&self, seconds: f32) -> [i32; 2] {
        self.hear(seconds).last().unwrap().map(|level| (level * 100.0).round() as i32)
    }
}

#[test]
fn a_blow_plays_its_sound_once_and_many_at_once_are_no_louder() {
    let mut project = project("T@Z", &[]);
    project.settings_mut().sounds.hit = Some("high.wav".into());
    let (mut screen, ear) = listen(project, None);
    assert_eq!(ear.after(0.1), [0, 0]);
    screen.press(&[Key::Space]);
    ear.await_sound();
    assert_eq!([ear.after(0.09), ear.after(0.02)], [[50, 50], [0, 0]]);
}

#[test]
fn music_fades_in_loops_and_gives_way_to_the_next() {
    let mut project = project("@", &["{type=playMusic; sound=\"low.wav\";}", "{type=playMusic;}"]);
    project.maps.get_mut("here").unwrap().music = Some("high.wav".into());
    let (mut screen, ear) = listen(project, None);
    ear.await_sound();
    let levels = [0.6, 0.7, 5.0].map(|seconds| ear.after(seconds)[0]);
    assert!(matches!(levels, [12, 24..=25, 24..=25]), "{levels:?}");
    screen.press(&[Key::Num1]);
    ear.hear(1.3);
    ear.await_sound();
    assert!(ear.after(1.3)[0] < -20);
    screen.press(&[Key::Num2]);
    assert!(ear.after(0.6)[0] < -10 && ear.after(0.7) == [0, 0]);
}

#[test]
fn a_source_grows_louder_as_the_player_nears_and_is_heard_on_its_side() {
    let mut project = project("@.....1", &[]);
    let source = project.object_mut("here", "1");
    source.states = vec![ObjectState::default()];
    source.sound =
        Some(SoundSource { sound: Some("high.wav".into()), reach: 5, ..SoundSource::default() });
    let (mut screen, ear) = listen(project, None);
    assert_eq!(ear.after(1.0), [0, 0]);
    let levels = [(); 6].map(|()| {
        screen.press(&[Key::D]);
        ear.await_sound();
        ear.after(0.5)
    });
    assert!(
        levels.is_sorted_by(|a, b| a[1] < b[1])
            && levels[2][0] < levels[2][1]
            && levels[5] == [50, 50],
        "{levels:?}"
    );
}

#[test]
fn an_ogg_file_loops_at_its_own_pitch_without_a_gap() {
    let mut project = project("@", &[]);
    project.maps.get_mut("here").unwrap().music = Some("tone.ogg".into());
    let (_screen, ear) = listen(project, None);
    ear.await_sound();
    ear.hear(1.3);
    let frames = ear.hear(2.0);
    let waves = frames.windows(2).filter(|pair| pair[0][0] < 0.0 && pair[1][0] >= 0.0).count();
    assert!(
        waves.abs_diff(880) <= 1,
        "a fifth of a second at 440 Hz, ten times over, has {waves} waves"
    );
    assert!(frames.windows(2).all(|pair| (pair[0][0] - pair[1][0]).abs() < 0.03), "it clicks");
}

#[test]
fn the_volume_is_set_by_keys_or_mouse_and_is_remembered() {
    let folder = tempfile::tempdir().unwrap();
    let mut project = project("@", &["{type=playSound; sound=\"high.wav\";}"]);
    project.maps.get_mut("here").unwrap().music = Some("high.wav".into());
    let (mut screen, ear) = listen(project.clone(), Some(folder.path()));
    screen.press(&[Key::Escape, Key::S, Key::S, Key::Enter, Key::D, Key::D, Key::D, Key::D]);
    screen.click("Effects volume");
    ear.await_sound();
    assert_eq!(ear.after(2.0), [50, 50]);

    let (mut screen, ear) = listen(project, Some(folder.path()));
    ear.await_sound();
    assert_eq!(ear.after(2.0), [50, 50]);
    screen.press(&[Key::Num1]);
    assert!((62..=63).contains(&ear.after(0.05)[0]));
}

#[test]
fn a_file_that_cannot_be_decoded_is_named_in_the_log() {
    let mut project = project("@", &[]);
    project.sounds.insert("torn.ogg", Asset(include_bytes!("tone.ogg")[..100].into()));
    project.maps.get_mut("here").unwrap().music = Some("torn.ogg".into());
    let ((mut screen, ear), began) = (listen(project, None), Instant::now());
    while !screen.shows("The sound torn.ogg cannot be played") {
        assert!(began.elapsed() < Duration::from_secs(20));
        screen.wait(0.02);
    }
    assert_eq!(ear.after(1.0), [0, 0]);
    drop(screen);
    assert!(!ear.0.is_wanted());
}

#[test]
fn a_din_stays_within_what_a_speaker_can_give() {
    let din: Vec<_> =
        (0..40).map(|number| format!("{{type=playSound; sound=\"{number}.wav\";}}")).collect();
    let mut project = project("@", &[&din.join(", ")]);
    (0..40).for_each(|number| project.sounds.insert(format!("{number}.wav"), level(0.9, 24)));
    let (mut screen, ear) = listen(project, None);
    screen.press(&[Key::Num1]);
    ear.await_sound();
    assert!(ear.hear(0.05).as_flattened().iter().all(|sample| (0.8..=1.0).contains(sample)));
}

#[test]
fn mp3_and_flac_play_at_their_pitch_and_an_audition_ends() {
    for file in [&include_bytes!("tone.mp3")[..], include_bytes!("tone.flac")] {
        let feed = Arc::new(OnceLock::new());
        let plugged = feed.clone();
        let speaker: tilesaga_player::Speaker = Arc::new(move |feed| _ = plugged.set(feed));
        let audition = Audition::play(Arc::new(Asset(file.into())), Some(&speaker));
        let (ear, context) = (Ear(feed.get().unwrap().clone()), egui::Context::default());
        ear.await_sound();
        assert!(audition.keep_playing(&context));
        // A fifth of a second at 441 hertz has 88 crests.
        let heard = ear.hear(1.0);
        let crests = heard.windows(2).filter(|pair| pair[0][0] < 0.25 && pair[1][0] >= 0.25);
        assert!((86..=90).contains(&crests.count()));
        let began = Instant::now();
        while audition.keep_playing(&context) {
            assert!(began.elapsed() < Duration::from_secs(20));
        }
    }
}
