//! Holds the fit's arithmetic to the definition of a gradient, and the search's to the fit's.

use bytemuck::cast_slice;

use super::{
    gradient::{Model, logistic},
    lanes::{LANES, LaneWork, Lanes, with_lanes},
    start::untrained,
};
use crate::{
    Variant,
    cpu::InstructionSet,
    engine::network::{Inputs, Parameters},
};

const ROWS: [u16; 9] = [0, 3, 17, 40, 41, 66, 90, 101, 128];
const HAND_CRAFTED: f32 = 0.3;
const TARGET: f32 = 0.9;

/// Makes a network with no zeros, so that every parameter bears on the output.
fn scattered() -> Parameters {
    let inputs = Inputs::new(&Variant::bundled("english").unwrap());
    let mut random = fastrand::Rng::with_seed(1);
    let mut parameters = untrained(&inputs, true, &mut random);
    for value in parameters.all_mut() {
        *value += 0.1 * (random.f32() - 0.5);
    }
    parameters
}

struct Gradient<'a>(&'a Parameters, &'a mut Parameters);

impl LaneWork for Gradient<'_> {
    #[inline(always)]
    fn run<V: Lanes>(self) {
        let model = Model::new(self.0);
        model.backward::<V>(
            &model.forward::<V>(&ROWS, HAND_CRAFTED),
            &ROWS,
            TARGET,
            self.1,
        );
    }
}

fn gradient(parameters: &Parameters, instructions: InstructionSet) -> Parameters {
    let mut gradient = Parameters::zeroed(parameters.rows().len());
    with_lanes(instructions, Gradient(parameters, &mut gradient));
    gradient
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    const STEP: f32 = 1e-3;

    let mut parameters = scattered();
    let gradient = gradient(&parameters, InstructionSet::best());
    let (mut moving, mut wrong) = (0, 0);
    for index in (0..parameters.all().len()).filter(|it| *it < 3000 || it % 16 == 0) {
        let kept = parameters.all()[index];
        let mut loss = |change: f32| {
            parameters.all_mut()[index] = kept + change;
            let share = logistic(
                Model::new(&parameters)
                    .forward::<[f32; LANES]>(&ROWS, HAND_CRAFTED)
                    .logit,
            );
            -TARGET * share.ln() - (1.0 - TARGET) * (1.0 - share).ln()
        };
        let slope = (loss(STEP) - loss(-STEP)) / (2.0 * STEP);
        loss(0.0);
        moving += u32::from(slope.abs() > 2e-3);
        wrong += u32::from((slope - gradient.all()[index]).abs() > 5e-4);
    }
    // A step may cross the point at which a unit is clipped.
    assert!(
        moving > 500 && wrong < 5,
        "{moving} move, and {wrong} are wrong"
    );
}

#[test]
fn every_instruction_set_gives_the_same_gradient() {
    let parameters = scattered();
    let sets = InstructionSet::NAMES
        .iter()
        .filter_map(|name| InstructionSet::named(name));
    let gradients = Vec::from_iter(sets.map(|it| gradient(&parameters, it)));
    for other in &gradients {
        assert!(cast_slice::<f32, u32>(other.all()) == cast_slice::<f32, u32>(gradients[0].all()));
    }
}

#[test]
fn the_search_scores_a_position_as_the_fit_does() {
    use crate::engine::network::{Accumulators, Network, StoredNetwork};

    let variant = Variant::bundled("english").unwrap();
    let inputs = Inputs::new(&variant);
    let stored = StoredNetwork {
        games: 0,
        logit_per_man: 1.0,
        inputs: inputs.all().to_vec(),
        units: scattered().to_units(),
    };
    let (parameters, network) = (
        stored.parameters_for(&inputs),
        Network::new(&variant, stored),
    );
    let (mut position, mut accumulators) = (variant.start(), Accumulators::default());
    while let Some(mv) = position
        .moves()
        .unwrap()
        .last()
        .filter(|_| position.state.kings.len() < 3)
    {
        position = position.play(mv).unwrap();
        let (state, mut rows): (crate::movegen::State<1>, _) =
            (position.state.narrow(), Vec::new());
        inputs.list_rows(&state, &mut rows);
        let logit = Model::new(&parameters)
            .forward::<[f32; LANES]>(&rows, HAND_CRAFTED)
            .logit;
        let score = network.score(&state, 30, &mut accumulators);
        assert_eq!(
            score,
            network.score(&state, 30, &mut Accumulators::default())
        );
        assert!(
            (score as f32 - 100.0 * logit).abs() < 3.0,
            "{score} and {logit}"
        );
        if position.state.piece_count() < 12 {
            break;
        }
    }
    assert!(position.state.piece_count() < 20);
}
