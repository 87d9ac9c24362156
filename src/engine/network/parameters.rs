//! Holds the numbers of a network, as the fit adjusts them and as a file stores them.

use bytemuck::{Pod, Zeroable};

/// Counts the sums, which are the first layer.
pub(crate) const SUMS: usize = 256;
/// Each sum in the first half is multiplied by one in the second, so that a unit can ask for two things at once.
pub(crate) const PRODUCTS: usize = SUMS / 2;
pub(crate) const SECOND: usize = 16;
pub(crate) const THIRD: usize = 32;
/// The first sum and the first unit of the second layer also skip to the output, with this weight. They are not
/// clipped on that way, so a lead in material goes on counting however large it is.
pub(crate) const SKIP: f32 = 2.0;
/// A whole number of this size stands for 1.
pub(super) const UNIT: i16 = 512;

/// A row is what one input adds to each of the sums.
pub(crate) type Row = [f32; SUMS];

/// The head is all the parameters after the sums.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Head {
    /// Holds, for each unit of the second layer, the weight of each product.
    pub second: [[f32; PRODUCTS]; SECOND],
    pub second_biases: [f32; SECOND],
    /// Holds, for each unit of the second layer, its weight in each of the third.
    pub third: [[f32; THIRD]; SECOND],
    pub third_biases: [f32; THIRD],
    /// Holds the weight of each unit of the third layer in the output.
    pub output: [f32; THIRD],
    /// Holds what each man of the hand-crafted score adds to the output.
    pub hand_crafted: f32,
    /// Fills a cache line, so that the rows start on one.
    unused: [f32; 15],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([f32; 16]);

/// The parameters are a head and then a row for each input. The fit keeps gradients in the same form.
#[derive(Clone)]
pub(crate) struct Parameters(Vec<CacheLine>);

impl Parameters {
    const IN_HEAD: usize = size_of::<Head>() / size_of::<f32>();

    pub fn zeroed(rows: usize) -> Self {
        let bytes = Self::count(rows) * size_of::<f32>();
        Self(vec![CacheLine::zeroed(); bytes / size_of::<CacheLine>()])
    }

    /// Counts the numbers of a network with so many rows.
    pub(super) fn count(rows: usize) -> usize {
        Self::IN_HEAD + rows * SUMS
    }

    /// Reads what `to_units` gives.
    pub(super) fn from_units(units: &[i16]) -> Self {
        let mut parameters = Self::zeroed((units.len() - Self::IN_HEAD) / SUMS);
        for (value, &units) in parameters.all_mut().iter_mut().zip(units) {
            *value = f32::from(units) / f32::from(UNIT);
        }
        parameters
    }

    /// Rounds them to the whole numbers that a file has.
    pub fn to_units(&self) -> Vec<i16> {
        self.all().iter().copied().map(units).collect()
    }

    #[inline(always)]
    pub fn all(&self) -> &[f32] {
        bytemuck::cast_slice(&self.0)
    }

    #[inline(always)]
    pub fn all_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(&mut self.0)
    }

    #[inline(always)]
    pub fn head(&self) -> &Head {
        &bytemuck::cast_slice(&self.all()[..Self::IN_HEAD])[0]
    }

    #[inline(always)]
    pub fn rows(&self) -> &[Row] {
        self.all()[Self::IN_HEAD..].as_chunks().0
    }

    #[inline(always)]
    pub fn split_mut(&mut self) -> (&mut Head, &mut [Row]) {
        let (head, rows) = self.all_mut().split_at_mut(Self::IN_HEAD);
        (
            &mut bytemuck::cast_slice_mut(head)[0],
            rows.as_chunks_mut().0,
        )
    }
}

pub(super) fn units(value: f32) -> i16 {
    (value * f32::from(UNIT)).round() as i16
}
