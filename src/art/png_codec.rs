//! Encodes and decodes bitmaps as PNG.

use std::io::Cursor;

use png::{BitDepth, ColorType, Decoder, Encoder, EncodingError, Transformations};

use super::bitmap::Bitmap;

/// The maximum width and height of a decoded image, in pixels.
const MAX_SIDE_PX: u32 = 512;

impl Bitmap {
    /// Encodes the bitmap as an 8-bit RGBA PNG.
    ///
    /// # Panics
    /// If the bitmap is empty, or `data` doesn't hold `width * height` pixels.
    pub fn to_png(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.encode_png(&mut bytes).expect("`data` should be non-empty and hold `width * height` pixels");
        bytes
    }

    /// Decodes a PNG of any color type and bit depth.
    ///
    /// # Errors
    /// If `bytes` is not a valid PNG, or its width or height exceeds 512 pixels.
    pub fn from_png(bytes: &[u8]) -> Result<Bitmap, String> {
        let format_error = |error| format!("expected a PNG picture: {error}");

        let mut decoder = Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::ALPHA | Transformations::normalize_to_color8());
        // A small file can declare huge dimensions, so the header is checked before the buffer is allocated.
        let (width, height) = decoder.read_header_info().map_err(format_error)?.size();
        if width.max(height) > MAX_SIDE_PX {
            return Err(format!(
                "expected a picture of at most {MAX_SIDE_PX}x{MAX_SIDE_PX} pixels, found {width}x{height}"
            ));
        }

        let mut reader = decoder.read_info().map_err(format_error)?;
        let mut samples = vec![0; (width * height * 4) as usize];
        let frame = reader.next_frame(&mut samples).map_err(format_error)?;
        let pixels = samples[..frame.buffer_size()].chunks_exact(frame.color_type.samples());
        let data = pixels.map(|pixel| match *pixel {
            [gray, alpha] => [gray, gray, gray, alpha],
            _ => std::array::from_fn(|channel| pixel[channel]),
        });
        Ok(Bitmap { width: frame.width as usize, height: frame.height as usize, data: data.collect() })
    }

    fn encode_png(&self, bytes: &mut Vec<u8>) -> Result<(), EncodingError> {
        let mut encoder = Encoder::new(bytes, self.width as u32, self.height as u32);
        encoder.set_color(ColorType::Rgba);
        encoder.set_depth(BitDepth::Eight);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.data.as_flattened())?;
        writer.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Encodes `samples` as a 1x1 PNG and returns the decoded pixel.
    fn decode_single_pixel(color_type: ColorType, depth: BitDepth, samples: &[u8]) -> [u8; 4] {
        let mut bytes = Vec::new();
        let mut encoder = Encoder::new(&mut bytes, 1, 1);
        encoder.set_color(color_type);
        encoder.set_depth(depth);
        if color_type == ColorType::Indexed {
            encoder.set_palette(vec![7, 8, 9]);
        }
        encoder.write_header().unwrap().write_image_data(samples).unwrap();
        Bitmap::from_png(&bytes).unwrap().data[0]
    }

    #[test]
    fn png_round_trip_preserves_the_bitmap() {
        let bitmap = Bitmap { width: 2, height: 1, data: vec![[1, 2, 3, 4], [250, 0, 9, 255]] };
        assert_eq!(Bitmap::from_png(&bitmap.to_png()), Ok(bitmap));
    }

    #[test]
    fn every_color_type_decodes_to_rgba() {
        assert_eq!(decode_single_pixel(ColorType::Grayscale, BitDepth::One, &[0x80]), [255; 4]);
        assert_eq!(decode_single_pixel(ColorType::Grayscale, BitDepth::Sixteen, &[5, 0]), [5, 5, 5, 255]);
        assert_eq!(decode_single_pixel(ColorType::GrayscaleAlpha, BitDepth::Eight, &[5, 6]), [5, 5, 5, 6]);
        assert_eq!(decode_single_pixel(ColorType::Indexed, BitDepth::Two, &[0]), [7, 8, 9, 255]);
        assert_eq!(decode_single_pixel(ColorType::Rgb, BitDepth::Eight, &[1, 2, 3]), [1, 2, 3, 255]);
        assert_eq!(
            decode_single_pixel(ColorType::Rgb, BitDepth::Sixteen, &[1, 0, 2, 0, 3, 0]),
            [1, 2, 3, 255]
        );
    }

    #[test]
    fn oversized_or_invalid_png_is_rejected_from_its_header() {
        let bytes = Bitmap { width: 513, height: 1, data: vec![[0; 4]; 513] }.to_png();
        assert!(Bitmap::from_png(&bytes[..40]).unwrap_err().contains("513x1"));
        assert!(Bitmap::from_png(b"not a picture").is_err());
    }
}
