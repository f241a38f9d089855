//! PNG files. A picture's size is checked before its pixels are decoded.

use image::codecs::png::{CompressionType, FilterType, PngDecoder, PngEncoder};
use image::{ColorType, DynamicImage, ImageDecoder, ImageEncoder, RgbaImage, io::Limits};

use super::{Error, Result, limits::PICTURE_SIDE};

pub fn read(bytes: &[u8]) -> Result<RgbaImage> {
    let broken = |error| Error::new(tr!("it isn't a whole PNG picture: {0}", error));
    let decoder = PngDecoder::with_limits(bytes, Limits::default()).map_err(broken)?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > PICTURE_SIDE {
        return Err(Error::new(tr!(
            "the picture is {0}x{1}: the limit is {2}x{2}",
            width,
            height,
            PICTURE_SIDE
        )));
    }
    DynamicImage::from_decoder(decoder).map(DynamicImage::into_rgba8).map_err(broken)
}

pub fn write(picture: &RgbaImage) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    PngEncoder::new_with_quality(&mut bytes, CompressionType::Fast, FilterType::Sub)
        .write_image(picture, picture.width(), picture.height(), ColorType::Rgba8)
        .map_err(|error| Error::new(tr!("the picture can't be encoded: {0}", error)))?;
    Ok(bytes)
}
