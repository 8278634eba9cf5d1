//! Audio output, and the only user of the audio library. It runs the mixer off the main thread, and stops the
//! device during silence.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread::Thread;

use crate::audio::{AudioScene, MixerHandle, SoundEffect, Volumes};

/// A handle to the audio thread. With no device, or without the `sound` feature, it is a silent no-op.
/// `AudioOutput::default()` is also a no-op.
#[derive(Default)]
pub struct AudioOutput {
    shared: Arc<SharedState>,
    device_thread: Option<Thread>,
}

#[derive(Default)]
struct SharedState {
    mixer_handle: MixerHandle,
    /// Whether a request has arrived since the device thread last checked.
    has_pending_request: AtomicBool,
    is_closed: AtomicBool,
}

impl AudioOutput {
    /// Spawns the device thread, which loads the sounds and opens the device. It doesn't block.
    pub fn open() -> Self {
        let shared = Arc::<SharedState>::default();
        #[cfg(feature = "sound")]
        let device_thread = device::spawn_device_thread(Arc::clone(&shared));
        #[cfg(not(feature = "sound"))]
        let device_thread = None;
        Self { shared, device_thread }
    }

    /// Plays `effect`. `pan` is from -1 (left) to 1 (right). The mixer throttles frequent effects.
    pub fn play_effect(&self, effect: SoundEffect, pan: f32) {
        if self.shared.mixer_handle.play_effect(effect, pan) {
            self.wake_device_thread();
        }
    }

    /// Updates the mixer's settings. It is cheap enough to call in every frame. Output is silent until the
    /// first call.
    pub fn set_parameters(&self, audio_scene: AudioScene, volumes: Volumes, is_paused: bool) {
        if self.shared.mixer_handle.set_parameters(audio_scene, volumes, is_paused) {
            self.wake_device_thread();
        }
    }

    fn wake_device_thread(&self) {
        if !self.shared.has_pending_request.swap(true, SeqCst)
            && let Some(device_thread) = &self.device_thread
        {
            device_thread.unpark();
        }
    }
}

impl Drop for AudioOutput {
    /// Doesn't join the device thread, so that a hung driver can't block exit.
    fn drop(&mut self) {
        self.shared.is_closed.store(true, SeqCst);
        self.wake_device_thread();
    }
}

#[cfg(feature = "sound")]
mod device {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
    use std::thread::{self, Thread};
    use std::time::Duration;

    use maudio::audio::sample_rate::SampleRate;
    use maudio::backend::Backend;
    use maudio::context::ContextBuilder;
    use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
    use maudio::device::{Device, DeviceOps};

    use super::SharedState;
    use crate::audio::{Mixer, SAMPLE_RATE, SoundLibrary};

    /// Excludes the null backend, which would mix with no output, and JACK, which prints errors without a
    /// server.
    const BACKENDS: [Backend; 8] = [
        Backend::Wasapi,
        Backend::DSound,
        Backend::CoreAudio,
        Backend::Sndio,
        Backend::Audio4,
        Backend::Oss,
        Backend::PulseAudio,
        Backend::Alsa,
    ];
    const POLL_INTERVAL: Duration = Duration::from_secs(1);

    /// Spawns the thread that owns the device. Returns `None` if spawning fails.
    pub fn spawn_device_thread(shared: Arc<SharedState>) -> Option<Thread> {
        let spawn_result = thread::Builder::new().name("sound".into()).spawn(move || {
            #[cfg(target_os = "linux")]
            suppress_alsa_errors();
            let is_idle = Arc::<AtomicBool>::default();
            // If a device is disconnected, the loop retries until a default device is available.
            let mut has_opened_device = false;
            while !shared.is_closed.load(SeqCst) {
                match BACKENDS.into_iter().find_map(|backend| open_device(backend, &shared, &is_idle)) {
                    Some(device) => run_device(device, &shared, &is_idle),
                    None if !has_opened_device => return,
                    None => {}
                }
                has_opened_device = true;
                thread::sleep(POLL_INTERVAL);
            }
        });
        spawn_result.ok().map(|handle| handle.thread().clone())
    }

    fn open_device(
        backend: Backend,
        shared: &Arc<SharedState>,
        is_idle: &Arc<AtomicBool>,
    ) -> Option<Device<f32>> {
        const _: () = assert!(SAMPLE_RATE == 48_000);
        let context = ContextBuilder::new().preferred_backends([backend]).build().ok()?;
        // Tests catch errors in the built-in sound files. Here, an error only disables audio.
        let mut mixer = Mixer::new(SoundLibrary::load_built_in().ok()?, fastrand::u64(..));
        let (shared, is_idle) = (Arc::clone(shared), Arc::clone(is_idle));
        let mut builder = DeviceBuilder::playback().f32();
        builder.context(&context).playback_channels(2).sample_rate(SampleRate::Sr48000);
        // A wakeup costs more than mixing, so the period is the longest with acceptable latency. With
        // PulseAudio, the buffer holds one period; with other backends, three.
        builder.period_size_millis(if backend == Backend::PulseAudio { 70 } else { 25 });
        // In maudio 0.1.15 this flag is inverted: `true` lets sizes vary, which saves a period of latency.
        let device = builder.fixed_callback_size(true).with_callback(move |_, samples| {
            shared.mixer_handle.forward_to_mixer(&mut mixer);
            mixer.fill_buffer(samples.as_chunks_mut().0);
            is_idle.store(mixer.is_idle(), SeqCst);
        });
        device.ok()
    }

    /// Starts `device` on each request and stops it when idle, until it fails or the `AudioOutput` is
    /// dropped.
    fn run_device(mut device: Device<f32>, shared: &SharedState, is_idle: &AtomicBool) {
        let is_closed = || shared.is_closed.load(SeqCst);
        while !is_closed() && device.device_start().is_ok() {
            loop {
                thread::sleep(POLL_INTERVAL);
                if is_closed() || !device.is_started() {
                    return;
                }
                if !shared.has_pending_request.swap(false, SeqCst) && is_idle.load(SeqCst) {
                    break;
                }
            }
            if device.device_stop().is_err() {
                return;
            }
            while !is_closed() && !shared.has_pending_request.load(SeqCst) {
                thread::park();
            }
        }
    }

    /// ALSA prints dozens of lines when there is no sound card, unless an error handler is set.
    #[cfg(target_os = "linux")]
    fn suppress_alsa_errors() {
        extern "C" fn ignore_error() {}
        type SetErrorHandler = unsafe extern "C" fn(extern "C" fn()) -> libc::c_int;
        // SAFETY: both pointers are checked for null. The library is never closed, so the handler stays set
        // when the audio library loads and unloads it. ALSA passes arguments that the handler doesn't
        // declare, which is harmless because the caller cleans up the stack in the C calling convention.
        unsafe {
            let alsa = libc::dlopen(c"libasound.so.2".as_ptr(), libc::RTLD_NOW);
            if alsa.is_null() {
                return;
            }
            let set_handler = libc::dlsym(alsa, c"snd_lib_error_set_handler".as_ptr());
            if !set_handler.is_null() {
                std::mem::transmute::<*mut libc::c_void, SetErrorHandler>(set_handler)(ignore_error);
            }
        }
    }
}
