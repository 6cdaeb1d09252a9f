//! The sound card. Nothing else knows what plays the samples.

use std::time::Duration;

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::Feed;

/// Plays a feed until its game is gone. Finding a device can take seconds, so another thread does it,
/// and without one the game is silent.
pub fn play(feed: Feed) {
    _ = std::thread::Builder::new().name("sound device".into()).spawn(move || run(feed));
}

fn run(feed: Feed) -> MaResult<()> {
    let source = feed.clone();
    let mut device = DeviceBuilder::playback()
        .f32()
        .playback_channels(2)
        .sample_rate(SampleRate::Sr48000)
        .period_size_millis(25)
        .with_callback(move |_, samples| source.fill(samples))?;
    device.device_start()?;
    while feed.is_wanted() {
        std::thread::sleep(Duration::from_millis(250));
    }
    device.device_stop()
}
