//! A virtual X display: input through xdotool, and pixels from its framebuffer.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use maeul::art::Bitmap;

use crate::fixture::TIMEOUT;

/// A position or a size, in pixels.
pub type Point = [u32; 2];

/// A child process that is killed on drop, so that it doesn't outlive a failing test.
pub struct ChildGuard(pub Child);

impl Drop for ChildGuard {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// An Xvfb server.
pub struct VirtualDisplay {
    /// The value for the `DISPLAY` variable.
    pub name: String,
    size: Point,
    framebuffer_path: PathBuf,
    _server: ChildGuard,
}

impl VirtualDisplay {
    /// Starts a server with a screen of `size`. It maps its framebuffer to a file in `framebuffer_directory`.
    pub fn new(framebuffer_directory: &Path, size @ [width, height]: Point) -> Self {
        let mut command = Command::new("Xvfb");
        command.args(["-displayfd", "1", "-noreset", "-screen", "0", &format!("{width}x{height}x24")]);
        command.arg("-fbdir").arg(framebuffer_directory).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = ChildGuard(command.spawn().expect("Xvfb should be installed"));
        let mut output_lines = BufReader::new(server.0.stdout.take().unwrap()).lines();
        let display_number = output_lines.next().expect("Xvfb should print its display number").unwrap();
        Self {
            name: format!(":{display_number}"),
            size,
            framebuffer_path: framebuffer_directory.join("Xvfb_screen0"),
            _server: server,
        }
    }

    /// Runs xdotool with the space-separated `arguments`, and panics if it fails.
    pub fn run_xdotool(&self, arguments: &str) {
        assert!(self.try_run_xdotool(arguments), "`xdotool {arguments}` failed");
    }

    /// Runs xdotool with the space-separated `arguments`, and returns whether it succeeded.
    pub fn try_run_xdotool(&self, arguments: &str) -> bool {
        let status = Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &self.name).status();
        status.expect("xdotool should be installed").success()
    }

    pub fn move_pointer(&self, [x, y]: Point) {
        self.run_xdotool(&format!("mousemove {x} {y}"));
    }

    pub fn click_at(&self, [x, y]: Point) {
        self.run_xdotool(&format!("mousemove {x} {y} click 1"));
    }

    /// Drags with the left button.
    pub fn drag(&self, [start_x, start_y]: Point, [end_x, end_y]: Point) {
        self.run_xdotool(&format!(
            "mousemove {start_x} {start_y} mousedown 1 mousemove {end_x} {end_y} mouseup 1"
        ));
    }

    /// Presses and releases each of the space-separated `keys`, which are in xdotool's notation.
    pub fn press_keys(&self, keys: &str) {
        self.run_xdotool(&format!("key {keys}"));
    }

    /// Returns the pixels between two corners as `0xRRGGBB`, in row-major order. `right` and `bottom` are
    /// exclusive.
    pub fn read_pixels(&self, [left, top]: Point, [right, bottom]: Point) -> Vec<u32> {
        // The framebuffer is an XWD file, which ends with the pixel data.
        let mut file = File::open(&self.framebuffer_path).unwrap();
        let [width, height] = self.size;
        let mut bytes = vec![0; (4 * width * (bottom - top)) as usize];
        file.seek(SeekFrom::End(-i64::from(4 * width * (height - top)))).unwrap();
        file.read_exact(&mut bytes).unwrap();
        let rows = bytes.as_chunks::<4>().0.chunks(width as usize);
        let pixels = rows.flat_map(|row| &row[left as usize..right as usize]);
        pixels.map(|&pixel| u32::from_le_bytes(pixel) & 0xff_ffff).collect()
    }

    /// Returns the number of pixels between `min` and `max` that equal `color`.
    pub fn count_pixels(&self, color: u32, min: Point, max: Point) -> usize {
        self.read_pixels(min, max).into_iter().filter(|&pixel| pixel == color).count()
    }

    /// Returns a point on the topmost button of `color` between `min` and `max`, or `None` if there is none.
    pub fn find_button(&self, color: u32, min: Point, max: Point) -> Option<Point> {
        const MIN_WIDTH: u32 = 40;
        let pixels = self.read_pixels(min, max);
        pixels.chunks((max[0] - min[0]) as usize).zip(min[1]..).find_map(|(row, y)| {
            let x =
                row.windows(MIN_WIDTH as usize).position(|run| run.iter().all(|&pixel| pixel == color))?;
            Some([min[0] + x as u32 + MIN_WIDTH / 2, y + 4])
        })
    }
}

impl Drop for VirtualDisplay {
    /// Writes a screenshot if the test is failing.
    fn drop(&mut self) {
        if std::thread::panicking() {
            let test_name = std::thread::current().name().unwrap_or("window").replace("::", "-");
            let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(test_name + ".png");
            let pixels = self.read_pixels([0, 0], self.size).into_iter();
            let data = pixels.map(|pixel| (pixel << 8 | 0xff).to_be_bytes()).collect();
            let [width, height] = self.size.map(|length| length as usize);
            if std::fs::write(&path, Bitmap { width, height, data }.to_png()).is_ok() {
                eprintln!("wrote a screenshot to {}", path.display());
            }
        }
    }
}

/// Polls `condition` until it is true.
///
/// # Panics
/// Panics after `TIMEOUT`, with `description` in the message.
#[track_caller]
pub fn wait_until(description: &str, mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + TIMEOUT;
    while !condition() {
        assert!(Instant::now() < deadline, "timed out waiting until {description}");
        std::thread::sleep(Duration::from_millis(10));
    }
}
