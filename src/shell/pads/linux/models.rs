//! The models whose numbering can't be guessed, each as its vendor's four digits and then its own.
//! The numbers agree with SDL's community database of game controllers.

use super::numbering::{NO, Order};
use crate::shell::pads::report::Model;

pub fn order_of(Model { vendor, product }: Model) -> Option<Order> {
    let id = u32::from(vendor) << 16 | u32::from(product);
    MODELS.iter().find(|(_, models)| models.contains(&id)).map(|&(order, _)| order)
}

const MODELS: &[(Order, &[u32])] = &[
    (
        Order::CONSOLE,
        &[
            0x00791800, 0x04284001, 0x047d4005, 0x12bdc003, 0x146b0902, 0x187c0600, 0x20d6a710,
            0x21850102, 0x2e240bff, 0x80001002,
        ],
    ),
    (
        Order::CLOCKWISE,
        &[
            0x00790006, 0x00790126, 0x05ac055b, 0x0810e501, 0x081fe401, 0x0e8f0003, 0x0e8f0008,
            0x0f0d00aa, 0x0f30010b, 0x11c09105, 0x11ff3331, 0x12bdd015, 0x1eaf0024, 0x20bc1264,
            0x20e85860, 0x22ba1020, 0x25f083c3, 0x25f0c121, 0x2f24002d, 0x32850c03, 0x75451122,
        ],
    ),
    (
        Order::ADAPTER,
        &[
            0x00780006, 0x04d90f16, 0x054c0cda, 0x08100001, 0x08100003, 0x0b430003, 0x0ca30025,
            0x0ca30027, 0x0ca30028, 0x11ff3341, 0x1d790301,
        ],
    ),
    (
        Order::PHONE,
        &[
            0x0079181c, 0x045e02e3, 0x04e8046e, 0x04e8a000, 0x05a03232, 0x05ac057a, 0x10381412,
            0x19490403, 0x20bc504d, 0x20bc5500, 0x27173144, 0x2dc80651, 0x2dc81003, 0x2dc81080,
            0x2dc82101, 0x2dc82869, 0x2dc83011, 0x2dc83012, 0x2dc83013, 0x2dc83015, 0x2dc83016,
            0x2dc83017, 0x2dc83019, 0x2dc8301b, 0x2dc8301d, 0x2dc83100, 0x2dc85006, 0x2dc85101,
            0x2dc85107, 0x2dc85108, 0x2dc89025, 0x8555061b,
        ],
    ),
    (
        Order::MIRRORED_PHONE,
        &[0x10029000, 0x1235ab21, 0x20029000, 0x28100009, 0x28200009, 0x38200009],
    ),
    (
        Order::XBOX,
        &[
            0x00ff01cb, 0x045e0027, 0x045e02e0, 0x09557210, 0x15320900, 0x18d19400, 0x19490419,
            0x1c590024, 0x1d570020, 0x2e95434b, 0x2e95434d, 0x2e95434e,
        ],
    ),
    (
        Order::ALPHABET,
        &[
            0x00010001, 0x00790122, 0x057e2009, 0x05ac3232, 0x07384738, 0x0c454320, 0x0e6f02a8,
            0x0e8f0012, 0x0f0d0016, 0x0f0d0086, 0x0f0d00f6, 0x0f301012, 0x11c955f0, 0x11eca7e1,
            0x124b4d01, 0x13451000, 0x146b0c01, 0x1a340809, 0x1badf503,
        ],
    ),
    (
        Order::ROWS,
        &[
            0x00791803, 0x056e2007, 0x06a30107, 0x06a30109, 0x07b5004f, 0x07b50312, 0x07b50315,
            0x0f300110, 0x0f300111, 0x0f300112,
        ],
    ),
    (Order::COLUMNS, &[0x044fb304, 0x044fb312, 0x044fb315, 0x044fb320]),
    (Order::BARE, &[0x040b6533, 0x289b0042, 0x32501001]),
    (Order([1, 0, 3, 2, 4, 5, NO, NO, 6, 7]), &[0x00030003, 0x05832060]),
    (Order([1, 0, 2, 3, NO, 7, NO, NO, NO, 9]), &[0x00791843, 0x00791844, 0x00791845]),
    (Order([1, 0, 2, 3, NO, 7, 4, 5, NO, 9]), &[0x00791846]),
    (Order([0, 1, 2, 3, 4, 5, NO, NO, 9, 6]), &[0x01710419, 0x20d66271, 0x20d689e5]),
    (
        Order([11, 12, 13, 14, 17, 18, NO, NO, 15, 16]),
        &[0x03780003, 0x06f00003, 0x0a680003, 0x0de00003],
    ),
    (Order([0, 4, 1, 5, 6, 7, NO, NO, 2, 3]), &[0x040397c1, 0x289b0003]),
    (Order([0, 2, 1, 3, 4, 6, 5, 7, 9, 10]), &[0x044fb300]),
    (Order([0, 2, 1, 3, 4, 6, 8, 9, NO, NO]), &[0x044fb303]),
    (Order([0, 1, 3, 4, 6, 5, 7, 2, 9, 8]), &[0x045e0003]),
    (Order([0, 1, 3, 4, 6, 5, 7, 2, 8, 9]), &[0x045e0007]),
    (Order([0, 1, 3, 4, 6, 7, NO, NO, 9, 8]), &[0x045e000e]),
    (Order([3, 2, 1, 0, 6, 7, 8, NO, 4, 5]), &[0x045e0028]),
    (Order([0, 1, 3, 4, 5, 2, NO, NO, 6, 7]), &[0x045e0202, 0x045e0285, 0x045e0289, 0xffffffff]),
    (Order([0, 1, 3, 4, 6, 7, NO, NO, 17, 11]), &[0x045e0b05]),
    (Order([1, 0, 3, 2, 4, 5, 6, 7, 8, 9]), &[0x045e0b0a]),
    (Order([0, 1, 3, 4, 6, 5, 7, 2, 8, NO]), &[0x046dc20a]),
    (Order([0, 1, 3, 4, 6, 7, 9, 10, 2, 8]), &[0x046dc211]),
    (Order([1, 2, 0, 3, 4, 5, 6, 7, 9, 8]), &[0x047d4006, 0x06a3040b, 0x06a35f0d]),
    (Order([0, 1, 3, 4, 6, 5, 7, 2, NO, 8]), &[0x04b4010a]),
    (Order([1, 0, 3, 2, NO, NO, NO, NO, 4, 5]), &[0x04d80082]),
    (Order([0, 1, 2, 3, NO, NO, NO, NO, 4, NO]), &[0x04d8ea4a, 0x04d8ea4b, 0x2e8a10d9]),
    (Order([0, 1, 2, 3, 4, 6, 5, 7, 8, 10]), &[0x050d0803]),
    (Order([14, 13, 15, 12, 10, 11, 8, 9, 0, 3]), &[0x054c0268]),
    (Order([2, 3, 0, 1, 4, 5, 6, 7, 10, 11]), &[0x056e2003, 0x05ef0003]),
    (Order([0, 1, 3, 2, NO, 6, NO, NO, NO, 7]), &[0x057e0337]),
    (Order([0, 1, NO, NO, NO, 2, NO, 4, NO, 5]), &[0x057e201e]),
    (Order([0, 1, 2, 3, 12, 4, 13, 5, 14, 6]), &[0x057e2069]),
    (Order([1, 3, 0, 2, 13, 5, 12, 4, NO, 6]), &[0x057e2073]),
    (Order([0, 1, 2, 3, 4, 5, 6, 7, 10, 11]), &[0x05832050]),
    (Order([3, 4, 0, 1, 6, 7, 8, 9, 10, 11]), &[0x05fd262a]),
    (Order([3, 4, 0, 1, 6, 2, 7, 5, NO, NO]), &[0x05fd3000]),
    (Order([1, 2, 0, 3, 6, 7, 4, 5, 8, 12]), &[0x06a3040c]),
    (Order([0, 1, 3, 4, 7, 2, 6, 5, NO, NO]), &[0x06a30510]),
    (Order([2, 3, 0, 1, 4, 5, 6, 7, 11, 10]), &[0x06a3ff0c]),
    (Order([0, 3, NO, NO, 6, 7, 9, NO, NO, 8]), &[0x06f70001]),
    (Order([0, 2, 1, 3, 6, 9, 4, 5, 7, 8]), &[0x073ba104]),
    (Order([2, 4, 3, 5, 6, 8, 7, 9, 11, 1]), &[0x07b59903]),
    (Order([2, 1, 3, 0, 6, 7, 4, 5, 9, 8]), &[0x09250005, 0x09258866, 0x66668804]),
    (Order([1, 0, 3, 2, NO, NO, 6, 7, 8, 9]), &[0x092503e8]),
    (Order([1, 2, NO, NO, 5, 7, 9, NO, NO, 8]), &[0x09251700]),
    (Order([0, 1, 2, 3, NO, 6, NO, NO, NO, 7]), &[0x09268888]),
    (Order([0, 1, 2, 3, 4, 5, NO, NO, 14, 6]), &[0x09557214]),
    (Order([4, 2, 8, 3, NO, 0, NO, 1, 6, 7]), &[0x0ae40702, 0x0ae40703]),
    (Order([0, 1, 2, 3, 4, 5, NO, NO, 9, 10]), &[0x0b054500]),
    (Order([1, 0, NO, NO, NO, NO, NO, NO, 3, 2]), &[0x0e191001]),
    (Order([1, 0, 2, 3, 4, 5, 6, 7, 8, 9]), &[0x0e6f0185]),
    (Order([2, 3, 1, 0, 4, 5, 6, 7, 8, 9]), &[0x0e6f1113]),
    (Order([2, 1, 3, 0, 6, 7, 4, 5, 8, 11]), &[0x0e8f1006, 0x66660667]),
    (Order([0, 1, 3, 4, 5, 6, 7, 2, NO, 9]), &[0x0e8f3010]),
    (Order([2, 0, 1, 3, 5, 7, 4, 6, 10, 9]), &[0x0f301112]),
    (Order([1, 0, 3, 4, 6, 7, 8, 9, 10, 11]), &[0x100801e5]),
    (Order([7, 6, NO, NO, 13, 12, 5, NO, NO, 4]), &[0x12340004]),
    (Order([2, 1, 3, 0, 4, 5, NO, NO, 6, 7]), &[0x1235ab12, 0x1c590026]),
    (Order([0, 1, 3, 2, NO, NO, NO, NO, 8, 9]), &[0x12924e47]),
    (Order([1, 2, 0, 3, 4, 5, 6, 7, 8, 12]), &[0x14d86208]),
    (Order([0, 1, 3, 2, 4, 5, 6, 7, 8, 9]), &[0x14d8cd07, 0x22ba0107]),
    (Order([5, 3, 4, 2, 6, 7, NO, NO, 8, 1]), &[0x1740057f]),
    (Order([5, 3, 4, 2, 8, 9, 6, 7, 12, 13]), &[0x1dd8000b]),
    (Order([0, 1, 4, 5, 6, 2, 7, 3, 8, 9]), &[0x1dd8000e]),
    (Order([0, 1, 2, 3, 4, 5, NO, NO, NO, 6]), &[0x20d60dad]),
    (Order([0, 7, 1, 8, NO, 2, 4, 5, NO, 3]), &[0x289b0032, 0x289b0060, 0x289b0065]),
    (Order([0, 1, NO, NO, 4, 5, 2, NO, NO, 3]), &[0x289b003c, 0x289b0061, 0x289b0063, 0x289b0064]),
    (Order([1, 4, 0, 5, 6, 7, NO, NO, 2, 3]), &[0x289b0080]),
    (Order([0, 3, 1, 4, NO, 10, NO, NO, NO, 11]), &[0x2dc8286a]),
    (Order([0, 1, 3, 4, 8, 6, 9, 7, NO, 10]), &[0x2dc86728]),
    (Order([1, 0, NO, NO, 4, 5, 14, NO, NO, 9]), &[0x2e24200b]),
    (Order([0, 1, NO, NO, 2, 3, NO, NO, 4, 5]), &[0x2e24386a]),
    (Order([0, 2, 1, 3, 10, 11, NO, NO, 17, 16]), &[0x2e8a10dd]),
    (Order([1, 0, 3, 2, 10, 11, NO, NO, 17, 16]), &[0x2e8a10df]),
    (Order([8, 9, 10, 11, NO, NO, NO, NO, 12, NO]), &[0x2e8a10e9]),
    (Order([1, 4, 0, 3, 6, 7, 8, 9, 10, 11]), &[0x2f240073, 0x2f24008a]),
    (Order([1, 5, 0, 4, 6, 7, NO, NO, 2, 3]), &[0xf0000003, 0xf00000f1]),
];

#[test]
fn no_model_is_listed_twice_and_no_button_has_two_places() {
    use std::collections::BTreeSet;
    let mut seen = BTreeSet::new();
    for (Order(numbers), models) in MODELS {
        assert!(models.iter().all(|model| seen.insert(model)), "{models:x?}");
        let mut taken = BTreeSet::from([NO]);
        assert!(numbers.iter().all(|&it| it == NO || taken.insert(it)), "{models:x?}");
    }
}
