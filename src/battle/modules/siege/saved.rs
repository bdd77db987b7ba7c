//! The layout of these types in a save.

use super::prelude::*;
use crate::saved::saved;

saved! {
    struct StructureId(usize);
    struct PieceId(usize);
    enum Target { Structure(StructureId), Barricade(StructureId), Piece(PieceId) }
    struct State {
        structures: Vec<StructureState>, pieces: Vec<PieceState>, pools: Vec<Pool>, shafts: Vec<Shaft>,
        counter_mines: Vec<Point>, causeways: Vec<Pose>, held: u32,
    }
    struct Soundness { defense: u32, lit: Option<u32> }
    struct StructureState {
        soundness: Soundness, fallen: bool, rocks: u32, cauldrons: u32, barricade: Option<Soundness>,
        work: u32,
    }
    struct PieceState {
        pose: Pose, soundness: Soundness, destroyed: bool, destination: Option<Destination>,
        aim: Option<Aim>, against: Option<StructureId>, raised: Option<u32>, ordered: Option<u32>,
        moved: Option<u32>, fired: Option<u32>, climbed: u32, tried: bool, disabled: bool,
    }
    struct Destination { at: Point, against: Option<StructureId> }
    struct Aim { at: Point, structure: Option<StructureId> }
    struct Pool { pose: Pose, poured: u32 }
    struct Shaft {
        section: StructureId, miners: Vec<UnitId>, is_mine: bool, finished: Option<u32>, sprung: bool,
    }
    struct Duty { task: Option<Task>, on_his_way: bool }
    enum SiegeOrder {
        Assign { men: Vec<UnitId>, task: Option<Task> }, Send { piece: PieceId, to: Option<Point> },
        AimAt { piece: PieceId, at: Option<Point> }, Batter { piece: PieceId, structure: StructureId },
        DropRock { unit: UnitId, piece: PieceId }, Pour { unit: UnitId, at: Point },
        Shaft { section: StructureId, is_mine: Option<bool> }, Causeway(Point),
        Cauldrons { structure: StructureId, count: u32 }, CounterMine(Point),
        Deploy { unit: UnitId, at: Point }, DeployPiece { piece: PieceId, at: Point },
    }
    enum Task {
        GoTo(Point), Use(PieceId), Board(PieceId, Floor), Leave, OpenGate(StructureId),
        ShutGate(StructureId), Batter(Target), SetFire(Target), Barricade(StructureId),
    }
    enum Floor { Ground, Rung, Deck, Top }
    enum SiegeQuestion { Siting, Manning, Deploying, Dropping }
    enum Event {
        Began, Filled { causeways: Vec<Pose> }, ShaftSunk { section: StructureId, miners: Vec<UnitId> },
        MineBegun { section: StructureId, die: u8, finished: u32 },
        MineSprung { section: StructureId, miners: Vec<UnitId>, foiled: bool },
        Bombarded { piece: PieceId, structure: StructureId, dice: Vec<u8>, hits: u32 },
        Pushed { piece: PieceId, path: Vec<Pose>, men: Vec<Shift>, aside: Vec<Shift>, pushers: u32, against: Option<StructureId> },
        Raised { piece: PieceId, section: StructureId, aside: Vec<Shift> },
        Stepped { shift: Shift, how: Going }, Gate { unit: UnitId, gate: StructureId, open: bool },
        Shot { piece: PieceId, aim: Point, dice: Vec<u8>, template: Template, killed: Vec<UnitId> },
        RamTried { piece: PieceId, unit: UnitId, dice: [u8; 2], disabled: bool },
        Damaged { target: Target, by: Batterer, damage: u32, left: u32 },
        Fell { target: Target, killed: Vec<UnitId> },
        ToppleTried { piece: PieceId, unit: UnitId, die: u8, killed: Option<UnitId>, stunned: Option<UnitId> },
        Rock { unit: UnitId, structure: StructureId, piece: PieceId, dice: Vec<u8>, hit: Vec<UnitId> },
        Poured { unit: UnitId, structure: StructureId, pose: Pose, killed: Vec<UnitId> },
        Cooled { pose: Pose }, TorchTried { unit: UnitId, target: Target, die: u8 },
        Lit { target: Target }, Burned { target: Target, killed: Vec<UnitId> },
        Worked { breach: StructureId, turns: u32, building: bool },
        Barricaded { breach: StructureId, aside: Vec<Shift> }, Held { turns: u32 },
    }
    struct Shift { unit: UnitId, from: Pose, to: Pose }
    enum Going {
        ToPlace(PieceId, Floor), OverTheWall(PieceId), InPlaceOfGuard(PieceId), Up(StructureId),
        Down(StructureId), Off, Deployed,
    }
    enum Batterer { Piece(PieceId), Unit(UnitId) }
    enum SiegeStep {
        Begin(()), Ask(SiegeQuestion), Obey(SiegeOrder), SinkShafts(()), Bombard(PieceId),
        BarricadeBreaches(()), CarryOn(Side), Perform(UnitId), SetOff(UnitId), Push(PieceId),
        Raise(PieceId), Relock(()), OfferDrops(()), DropRock((UnitId, PieceId)),
        Scald((UnitId, Vec<UnitId>)), GiveUpShots(()), Artillery(()), Shoot(PieceId), Ram(PieceId),
        Damage((Target, Batterer, u32)), SpringMine(StructureId), Collapse(()), Fall(Target),
        Torch((UnitId, Target)), Light(Target), Escape(UnitId), Burn(()), Topple(PieceId),
        TakePlace((PieceId, Point)), CountWork(()), Barricade(StructureId), Judge(()),
        PushOn((PieceId, Vec<UnitId>)),
    }
}
