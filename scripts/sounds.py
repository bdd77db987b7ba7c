#!/usr/bin/env python3
"""Synthesizes the game's sounds into assets/sounds. Every run writes the same files.

Prints each sound's length, level, envelope and spectrum. `scene/sounds.rs` says when each is played.
"""

import math
import struct
import wave
from collections.abc import Callable, Iterable
from pathlib import Path
from random import Random
from typing import Literal

RATE = 22050
FOLDER = Path(__file__).resolve().parent.parent / "assets" / "sounds"
PEAK = 0.85

Signal = list[float]
# A value that changes with the time, in seconds.
Curve = Callable[[float], float]


# Building blocks


def times(seconds: float) -> list[float]:
    return [n / RATE for n in range(int(seconds * RATE))]


def noise(rng: Random, seconds: float) -> Signal:
    return [rng.uniform(-1, 1) for _ in times(seconds)]


def filtered(signal: Signal, kind: Literal["low", "band", "high"], hertz: float | Curve, q: float = 0.7) -> Signal:
    """A state-variable filter, which stays stable while its frequency moves."""
    out, first, second = [], 0.0, 0.0
    for n, sample in enumerate(signal):
        g = math.tan(math.pi * min(hertz(n / RATE) if callable(hertz) else hertz, 0.45 * RATE) / RATE)
        band = (first + g * (sample - second)) / (1 + g * (g + 1 / q))
        low = second + g * band
        first, second = 2 * band - first, 2 * low - second
        out.append(low if kind == "low" else band / q if kind == "band" else sample - band / q - low)
    return out


def shaped(signal: Signal, envelope: Curve) -> Signal:
    return [sample * envelope(n / RATE) for n, sample in enumerate(signal)]


def decay(seconds: float, attack: float = 0.001) -> Curve:
    return lambda t: min(1, t / attack) * math.exp(-t / seconds)


def swell(seconds: float, peak: float = 0.5) -> Curve:
    """Rises from silence to 1 at the share `peak` of `seconds`, and falls back."""
    power = math.log(0.5) / math.log(peak)
    return lambda t: math.sin(math.pi * min(1, t / seconds) ** power) ** 2


def unit(signal: Signal) -> Signal:
    peak = max(map(abs, signal))
    return [sample / peak for sample in signal]


def mix(parts: Iterable[tuple[float, float, Signal]]) -> Signal:
    """Each part is a start time, a peak level and a signal."""
    out: Signal = []
    for start, level, signal in parts:
        offset = int(max(0, start) * RATE)
        out += [0.0] * (offset + len(signal) - len(out))
        for n, sample in enumerate(unit(signal), offset):
            out[n] += level * sample
    return out


def ring(modes: list[tuple[float, float, float]]) -> Signal:
    """A struck object. Each mode is a frequency, a level and a decay time."""
    audible = [mode for mode in modes if mode[0] < 0.45 * RATE]
    return [
        sum(level * math.exp(-t / lasts) * math.sin(math.tau * hertz * t) for hertz, level, lasts in audible)
        for t in times(6 * max(mode[2] for mode in modes))
    ]


def burst(rng: Random, kind: Literal["low", "band", "high"], hertz: float, lasts: float, q: float = 0.7) -> Signal:
    return shaped(filtered(noise(rng, 6 * lasts), kind, hertz, q), decay(lasts, min(0.002, lasts / 5)))


def thump(hertz: float, lasts: float) -> Signal:
    """A drum-like tone that falls to `hertz` from an octave above."""
    fall = lasts / 2
    tone = [math.sin(math.tau * hertz * (t + fall * (1 - math.exp(-t / fall)))) for t in times(6 * lasts)]
    return shaped(tone, decay(lasts))


def saturated(signal: Signal, drive: float) -> Signal:
    return [math.tanh(drive * sample) for sample in unit(signal)]


def echoed(signal: Signal, level: float, tail: float) -> Signal:
    """Adds a dull reverberation that dies away over `tail` seconds."""
    padded = filtered(signal + [0.0] * int(tail * RATE), "low", 2200)
    combs = []
    for delay in (0.0371, 0.0533, 0.0719, 0.0977, 0.1303):
        lag, feedback = int(delay * RATE), 0.01 ** (delay / tail)
        comb = [0.0] * len(padded)
        for n in range(lag, len(padded)):
            comb[n] = feedback * (padded[n - lag] + comb[n - lag])
        combs.append(comb)
    return mix([(0, 1, signal), (0, level, [sum(samples) for samples in zip(*combs)])])


def flutter(rng: Random, seconds: float, hertz: float) -> Curve:
    """Wanders between 0 and 1, about `hertz` times a second."""
    levels = [rng.random() for _ in range(int(seconds * hertz) + 2)]

    def level(t: float) -> float:
        at, part = divmod(t * hertz, 1)
        return levels[int(at)] * (1 - part) + levels[int(at) + 1] * part

    return level


# Things that are struck


def wood(rng: Random, hertz: float, lasts: float = 0.018) -> Signal:
    body = ring([(hertz, 1, lasts), (hertz * 2.3, 0.6, lasts * 0.6), (hertz * 3.9, 0.35, lasts * 0.35)])
    return mix([(0, 1, body), (0, 0.6, burst(rng, "band", hertz * 3, lasts / 3))])


def steel(rng: Random, hertz: float, lasts: float) -> Signal:
    """A blade. The ratios are those of a free bar, with others between for its edge and its twist."""
    ratios = (1, 1.52, 2.756, 2.79, 3.61, 4.47, 5.404, 6.9)
    modes = [(hertz * r * rng.uniform(0.99, 1.01), rng.uniform(0.4, 1) / r**0.3, lasts / r**0.4) for r in ratios]
    return mix([(0, 1, ring(modes)), (0, 0.9, burst(rng, "high", 2500, 0.006))])


def mail(rng: Random) -> Signal:
    links = (ring([(rng.uniform(3500, 7500), 1, 0.006)]) for _ in range(7))
    return mix((rng.uniform(0, 0.07), rng.uniform(0.3, 1), link) for link in links)


def bowstring(rng: Random) -> Signal:
    hertz = rng.uniform(125, 190)
    string = ring([(hertz * n * (1 + 0.004 * n), 1 / n**0.7, 0.05 / n**0.6) for n in range(1, 8)])
    return mix([(0, 1, string), (0, 0.8, burst(rng, "band", 1500, 0.007))])


def whoosh(rng: Random, seconds: float, high: float, low: float, q: float) -> Signal:
    air = filtered(noise(rng, seconds), "band", lambda t: high * (low / high) ** (t / seconds), q)
    return shaped(air, swell(seconds, 0.45))


def explosion(rng: Random, hertz: float, lasts: float) -> Signal:
    gas = filtered(noise(rng, 6 * lasts), "low", lambda t: 6 * hertz + 5000 * math.exp(-3 * t / lasts))
    parts = [(0, 1, shaped(gas, decay(lasts, 0.0005))), (0, 0.55, thump(hertz, lasts * 0.7))]
    return saturated(mix([*parts, (0, 0.7, burst(rng, "high", 1800, 0.005))]), 2.2)


# The sounds


def dice(rng: Random) -> Signal:
    """Four dice on a wooden table. Each bounce is lower and sooner than the last."""
    parts = []
    for die in range(4):
        at, gap, level = die * rng.uniform(0.015, 0.03), rng.uniform(0.09, 0.14), 1.0
        hertz = rng.uniform(2300, 3400)
        while gap > 0.014:
            click = ring([(hertz * rng.uniform(0.93, 1.07), 1, 0.004), (hertz * 1.7, 0.6, 0.0025)])
            parts += [(at, level, click), (at, 0.55 * level, wood(rng, rng.uniform(380, 520), 0.011))]
            at, gap, level = at + gap, gap * rng.uniform(0.66, 0.84), level * rng.uniform(0.66, 0.86)
    return mix(parts)


def bow(rng: Random) -> Signal:
    return mix([(0, 1, bowstring(rng)), (0.02, 0.35, whoosh(rng, 0.42, 4200, 1900, 5))])


def volley(rng: Random) -> Signal:
    starts = [0.0] + [rng.triangular(0, 0.2, 0.06) for _ in range(11)]
    strings = [(at, rng.uniform(0.4, 1), bowstring(rng)) for at in starts]
    shafts = [(at + 0.02, 0.3, whoosh(rng, 0.6, rng.uniform(3200, 5200), rng.uniform(1400, 2200), 7)) for at in starts]
    return mix(strings + shafts)


def arrows_land(rng: Random) -> Signal:
    starts = [0.0] + [rng.triangular(0, 0.4, 0.1) for _ in range(13)]
    hits = [(at, rng.uniform(0.35, 1), wood(rng, rng.uniform(230, 560), 0.014)) for at in starts]
    return mix(hits + [(at, 0.2, steel(rng, rng.uniform(1500, 2200), 0.025)) for at in starts[::5]])


def gun(rng: Random) -> Signal:
    return echoed(explosion(rng, 110, 0.05), 0.2, 0.6)


def guns(rng: Random) -> Signal:
    starts = [0.0] + [rng.triangular(0.02, 0.42, 0.1) for _ in range(8)]
    shots = ((at, rng.uniform(0.5, 1), explosion(rng, rng.uniform(90, 150), 0.035)) for at in starts)
    return echoed(mix(shots), 0.25, 0.7)


def cannon(rng: Random) -> Signal:
    return echoed(explosion(rng, 58, 0.17), 0.35, 1.0)


def hooves(rng: Random) -> Signal:
    """Three horses at a gallop: three beats close together, and then a pause."""
    parts = []
    for start, stride, near in ((0, 0.36, 1.0), (0.05, 0.39, 0.5), (0.13, 0.34, 0.35)):
        for step in range(3):
            for beat, weight in ((0, 0.65), (0.075, 0.75), (0.165, 1)):
                at = start + step * stride + beat + rng.uniform(0, 0.01)
                level = near * weight * (0.85, 1, 0.6)[step]
                parts += [
                    (at, 0.8 * level, thump(rng.uniform(80, 105), 0.022)),
                    (at, level, burst(rng, "band", rng.uniform(480, 820), 0.016, 3)),
                    (at, 0.15 * level, burst(rng, "band", 2200, 0.012)),
                ]
            parts.append((start + step * stride + 0.18, 0.06 * near, mail(rng)))
    return mix(parts)


def march(rng: Random) -> Signal:
    """Three paces by men who are nearly in step."""
    parts = []
    for pace, level in enumerate((0.9, 1, 0.6)):
        for man in range(7):
            at = pace * 0.33 + (rng.triangular(0, 0.08, 0.03) if man else 0)
            parts += [
                (at, level * rng.uniform(0.5, 1), burst(rng, "band", rng.uniform(150, 330), 0.022, 1.2)),
                (at + 0.012, level * 0.22, burst(rng, "band", rng.uniform(1100, 2300), 0.028)),
            ]
        parts.append((pace * 0.33 + 0.05, level * 0.16, mail(rng)))
    return mix(parts)


def clash(rng: Random) -> Signal:
    """Shields meet, and then blades."""
    shields = [(rng.uniform(0, 0.12), rng.uniform(0.5, 0.9), wood(rng, rng.uniform(150, 300), 0.03)) for _ in range(5)]
    starts = [0.02 + 0.075 * n + rng.uniform(0, 0.06) for n in range(11)]
    blades = [
        (at, rng.uniform(0.55, 1) * (1 - 0.6 * at), steel(rng, rng.uniform(750, 1600), rng.uniform(0.04, 0.11)))
        for at in starts
    ]
    blocks = [(rng.uniform(0.2, 0.8), 0.4, wood(rng, rng.uniform(190, 380))) for _ in range(5)]
    return echoed(mix([(0, 0.8, thump(75, 0.06)), *shields, *blades, *blocks]), 0.12, 0.3)


def swing(rng: Random) -> Signal:
    return whoosh(rng, 0.26, 1700, 480, 2.5)


def parry(rng: Random) -> Signal:
    return mix([(0, 1, steel(rng, 1080, 0.12)), (0.004, 0.7, steel(rng, 1390, 0.08))])


def hit(rng: Random) -> Signal:
    return mix([(0, 0.9, thump(95, 0.04)), (0, 1, burst(rng, "band", 520, 0.03, 1.2)), (0.01, 0.25, mail(rng))])


def catapult(rng: Random) -> Signal:
    """The catch, the creak of the skein, the arm against the crossbar, and the stone in the air."""
    creak = [(0.02 + 0.15 * (n / 14) ** 0.7, 0.22, wood(rng, 420 + 14 * n, 0.005)) for n in range(14)]
    arm = [(0.19, 1, wood(rng, 135, 0.06)), (0.19, 0.7, thump(66, 0.07)), (0.3, 0.3, wood(rng, 150, 0.04))]
    return mix([(0, 0.5, wood(rng, 760)), *creak, *arm, (0.2, 0.3, whoosh(rng, 0.7, 900, 330, 2))])


def stone(rng: Random) -> Signal:
    """The impact, and earth that falls back."""
    impact = [(0, 0.9, thump(56, 0.1)), (0, 1, burst(rng, "low", 520, 0.1)), (0, 0.7, burst(rng, "band", 1400, 0.02))]
    starts = [rng.triangular(0.06, 0.75, 0.15) for _ in range(30)]
    earth = [(at, 0.2 * (1 - at), burst(rng, "band", rng.uniform(600, 3000), 0.007, 2)) for at in starts]
    return echoed(mix([(0, 1, saturated(mix(impact), 2)), *earth]), 0.15, 0.4)


def bolt(rng: Random) -> Signal:
    """A crack that tears, and thunder."""
    tear, roll = flutter(rng, 0.5, 110), flutter(rng, 1.9, 11)
    crack = shaped(filtered(noise(rng, 0.5), "high", 900), lambda t: decay(0.11)(t) * tear(t) ** 2)
    thunder = filtered(noise(rng, 1.9), "low", lambda t: 170 + 1100 * math.exp(-t / 0.3))
    thunder = shaped(thunder, lambda t: decay(0.55, 0.05)(t) * (0.3 + roll(t)))
    return saturated(mix([(0, 1, crack), (0, 0.7, explosion(rng, 90, 0.04)), (0.05, 0.9, thunder)]), 1.6)


def fire(rng: Random) -> Signal:
    gusts, rise = flutter(rng, 1.3, 28), swell(1.3, 0.22)
    roar = filtered(noise(rng, 1.3), "low", lambda t: 260 + 1300 * rise(t), 1.1)
    sparks = [(rng.uniform(0.1, 1.15), rng.uniform(0.1, 0.35), burst(rng, "high", 2600, 0.002)) for _ in range(30)]
    return mix([(0, 1, shaped(roar, lambda t: rise(t) * (0.5 + gusts(t)))), *sparks])


def horn_note(rng: Random, hertz: float, seconds: float, droop: float) -> Signal:
    """The pitch scoops up at the start and falls by `droop` at the end. As in brass, louder is brighter."""
    out, phase, waver = [], 0.0, flutter(rng, seconds, 9)
    for t in times(seconds):
        level = min(1, t / 0.06) * min(1, (seconds - t) / (0.25 * seconds)) * (0.9 + 0.1 * waver(t))
        pitch = 1 - 0.06 * math.exp(-t / 0.035) - droop * (t / seconds) ** 6 + 0.006 * (waver(t) - 0.5)
        phase += math.tau * hertz * pitch / RATE
        brightness = 0.35 + 0.4 * level
        tone = sum(brightness**n * math.sin(n * phase) for n in range(1, 13))
        out.append(level * (tone + 0.02 * rng.uniform(-1, 1)))
    return mix([(0, 1, out), (0, 0.6, filtered(out, "band", 700, 1.5))])


def horn(rng: Random) -> Signal:
    """Two short notes, and a long one a fourth below."""
    notes = ((0, 294, 0.22, 0), (0.26, 294, 0.22, 0), (0.52, 220, 0.95, 0.05))
    return echoed(mix((at, 1, horn_note(rng, *note)) for at, *note in notes), 0.3, 0.7)


# Each sound, and the level of its loudest tenth of a second, in dB below full scale. Frequent sounds are quieter.
SOUNDS: dict[Callable[[Random], Signal], float] = {
    dice: -25, bow: -21, volley: -18, arrows_land: -21, gun: -14, guns: -13, cannon: -9, hooves: -19, march: -25,
    clash: -16, swing: -24, parry: -19, hit: -18, catapult: -16, stone: -10, bolt: -11, fire: -15, horn: -15,
}  # fmt: skip


# Finishing and measuring


def rms(signal: Signal) -> float:
    return math.sqrt(sum(sample * sample for sample in signal) / len(signal))


def decibels(level: float) -> float:
    return 20 * math.log10(max(level, 1e-6))


def levels(signal: Signal, seconds: float) -> list[float]:
    size = int(seconds * RATE)
    return [rms(signal[n : n + size]) for n in range(0, len(signal), size)]


def finished(signal: Signal, loudness: float) -> Signal:
    """Removes rumble and trailing silence, sets the level, and fades both ends so that neither clicks."""
    signal = unit(filtered(signal, "high", 40))
    signal = signal[: max(n for n, sample in enumerate(signal) if abs(sample) > 0.004)]
    gain, end = min(PEAK, 10 ** (loudness / 20) / max(levels(signal, 0.1))), (len(signal) - 1) / RATE
    return shaped(signal, lambda t: gain * min(1, t / 0.0005, (end - t) / (0.12 * end)))


def report(name: str, signal: Signal) -> str:
    def bars(values: list[float]) -> str:
        """Each step is 5 dB."""
        return "".join(" ▁▂▃▄▅▆▇█"[max(0, 8 + round(decibels(value / max(values)) / 5))] for value in values)

    octaves = [rms(filtered(signal, "band", 62.5 * 2**n, 3)) for n in range(8)]
    peak, loudest = decibels(max(map(abs, signal))), decibels(max(levels(signal, 0.1)))
    figures = f"{len(signal) / RATE:7.2f} {peak:5.1f} {loudest:7.1f}"
    return f"{name:<12} {figures}  {bars(octaves)}    {bars(levels(signal, 0.04))}"


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    print(f"{'SOUND':<12} SECONDS  PEAK LOUDEST  63Hz-8kHz   ENVELOPE")
    for synthesize, loudness in SOUNDS.items():
        name = synthesize.__name__.replace("_", "-")
        signal = finished(synthesize(Random(name)), loudness)
        with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(struct.pack(f"<{len(signal)}h", *(round(32767 * sample) for sample in signal)))
        print(report(name, signal))


if __name__ == "__main__":
    main()
