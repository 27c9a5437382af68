// A client that joins, drives and decodes every snapshot, written from docs/protocol.md alone.
'use strict';

const fs = require('fs');
const path = require('path');

const USAGE = 'usage: node node_client.js URL [SNAPSHOTS [KARTS]]';
const VERSION = 5;
const FROM_CLIENT = { hello: 0, controls: 1, leave: 4 };
const FROM_SERVER = { farewell: 0, welcome: 1, roster: 2, tuningChange: 3, snapshot: 4, chat: 5 };
const MOST_SEATS_WITHOUT_SKETCHES = 15;
const MOST_PROJECTILES = 4096;
const MOST_INPUTS = 16;
const BASELINE_TICKS = 160;
const LEAD_TICKS = 8;
const PATIENCE_MS = 10000;
const DRIVING = 2;
const MISSILE = 2;
const M = 2 ** 24;
const P = 2 ** 22;
const V = 2 ** 17;

const divide = (a, b) => Math.trunc(a / b);
const clamp = (value, min, max) => Math.min(Math.max(value, min), max);
const steps = (value, step) => Math.sign(value) * Math.round(Math.abs(value) / step);
const bitsFor = (span) => 32 - Math.clz32(span);
const times = (length, make) => Array.from({ length }, (_, index) => make(index));

function within(value, min, max) {
  if (value < min || value > max) throw new Error(`${value} is not within ${min}..${max}`);
  return value;
}

// Records

const field = (name, min, max, blank = 0) => ({ name, min, max, blank, k: 3, perTick: 0 });
const timer = (name, perTick = -1) => ({ ...field(name, 0, M), perTick });
const someone = (name) => field(name, -1, 66, -1);
const axesOf = (name) => ['X', 'Y', 'Z'].map((axis) => name + axis);
const vector = (name, limit) =>
  axesOf(name).map((axis) => ({ ...field(axis, -limit, limit), k: 11 }));
const partOf = (record, names) => record.filter(({ name }) => names.includes(name));

const INPUT = [
  field('steer', -63, 63), field('throttle', -15, 15), field('handbrake', 0, 1),
  field('fire', 0, 1), field('firePresses', 0, 7), field('itemPresses', 0, 7),
  field('resetPresses', 0, 7),
];
const RESULT = [
  field('resultRank', 0, 67), field('resultTeam', -1, 1, -1), field('resultKills', 0, M),
  field('resultDeaths', 0, M), field('resultScore', -M, M), field('resultIsVacated', 0, 1),
];
const STATUS = [
  field('state', 0, 4), timer('stateTicks'), field('life', 0, 255),
  field('spawnPoint', -1, 127, -1), field('health', 0, 1000), timer('protectionTicks'),
  field('stuckTicks', 0, M), timer('blasterTicks'), timer('itemTicks'),
  field('firePressesUsed', 0, 7), field('itemPressesUsed', 0, 7), field('shots', 0, 1023),
  field('item', 0, 7), field('ammo', 0, 99), timer('waveTicks'), timer('boostTicks'),
  field('driftTicks', 0, M), someone('touchedBy'), timer('touchTicks'), someone('hurtBy'),
  field('hurtWith', 0, 6), timer('hurtTicks'), ...vector('push', V), timer('pushTicks'),
  someone('blamed'), timer('blameTicks'), field('team', -1, 1, -1), field('kills', 0, M),
  field('deaths', 0, M), field('score', -M, M), field('deathHandicap', 0, M), ...RESULT,
  field('resetPressesUsed', 0, 7), timer('resetRequestTicks'), field('resetWaitTicks', 0, M),
  timer('driftWindowTicks'),
];
const STANDING = partOf(STATUS, [
  'state', 'stateTicks', 'life', 'team', 'kills', 'deaths', 'score', 'deathHandicap',
]).concat(RESULT);
const LOOKS = partOf(STATUS, ['health', 'protectionTicks', 'waveTicks', 'boostTicks']);
const ROUND = [
  field('number', 0, M), field('phase', 0, 3), timer('phaseTicks', +1),
  field('random', -(2 ** 31), 2 ** 31 - 1, 1), field('mode', 0, 3), field('items', 0, 1, 1),
  ...['first', 'second'].flatMap((team) => [
    field(`${team}Score`, 0, M), someone(`${team}FlagCarrier`), timer(`${team}FlagReturnTicks`),
    ...vector(`${team}Flag`, P),
  ]),
  field('targetMultiplier', 0, 67), field('wasContested', 0, 1), field('leaverDeaths', 0, M),
  timer('rejoinTicks'), field('endReason', 0, 3), someone('winnerSlot'),
  field('winnerTeam', -1, 1, -1),
];
const PROJECTILE = [
  field('owner', 0, 66), field('serial', 0, 1023), field('weapon', 0, 3), ...vector('position', P),
  ...vector('stride', 4096), field('reach', 0, 1048320), field('age', 0, 4095),
  field('target', -1, 66),
];
const PAD = [timer('emptyTicks')];
const EVENT = [
  field('kind', 0, 12), someone('seat'), someone('other'), field('serial', 0, M),
  field('weapon', 0, 6), field('amount', 0, 1000), ...vector('position', P),
];

const mapFields = (record, valueOf) => Object.fromEntries(record.map((f) => [f.name, valueOf(f)]));
const blank = (record) => mapFields(record, (f) => f.blank);
const aged = (record, values, ticks) => mapFields(record, ({ name, perTick }) =>
  perTick === 0 ? values[name] : clamp(values[name] + perTick * ticks, 0, M));

// Bits. Values are built with arithmetic because JavaScript's shifts stop at 31 bits and a sign.

class Reader {
  constructor(buffer) {
    this.buffer = buffer;
    this.at = 0;
  }
  flag() {
    if (this.at >= 8 * this.buffer.length) throw new Error('the message ran out of bits');
    const bit = (this.buffer[this.at >> 3] >> (this.at & 7)) & 1;
    this.at++;
    return bit;
  }
  u(width) {
    let value = 0;
    for (let bit = 0; bit < width; bit++) value += this.flag() * 2 ** bit;
    return value;
  }
  range(min, max) { return within(min + this.u(bitsFor(max - min)), min, max); }
  count(width) {
    let base = 0;
    while (this.flag()) base += 2 ** width++;
    return base + this.u(width);
  }
  near(expected, k) {
    const zigzag = this.count(k);
    return (expected + (zigzag % 2 === 0 ? zigzag / 2 : -(zigzag + 1) / 2)) | 0;
  }
  list(read) { return times(within(this.count(0), 0, 8 * this.buffer.length), read); }
  opt(read) { return this.flag() ? read() : undefined; }
  bytes() {
    return Buffer.from(times(within(this.count(7), 0, this.buffer.length), () => this.u(8)));
  }
  text() { return this.bytes().toString(); }
  fields(record, expected) {
    return mapFields(record, ({ name, min, max, k }) => {
      if (!this.flag()) return expected[name];
      if (max - min <= 127) return this.range(min, max);
      return within(this.near(expected[name], k), min, max);
    });
  }
  delta(record, expected) {
    return this.flag() ? { ...expected, ...this.fields(record, expected) } : expected;
  }
  end() {
    const spareBits = 8 * this.buffer.length - this.at;
    if (spareBits >= 8) throw new Error('the message has a spare byte');
    if (this.u(spareBits) !== 0) throw new Error('the last byte is not filled with zeros');
  }
}

class Writer {
  constructor(messageNumber) {
    this.bits = [];
    this.u(8, messageNumber);
  }
  flag(isSet) { this.bits.push(isSet ? 1 : 0); }
  u(width, value) { times(width, (bit) => this.flag(Math.floor(value / 2 ** bit) % 2)); }
  range(min, max, value) { this.u(bitsFor(max - min), within(value, min, max) - min); }
  count(width, value) {
    for (; value >= 2 ** width; value -= 2 ** width++) this.flag(true);
    this.flag(false);
    this.u(width, value);
  }
  near(expected, k, value) {
    const difference = value - expected;
    this.count(k, difference >= 0 ? 2 * difference : -2 * difference - 1);
  }
  text(text) {
    const bytes = Buffer.from(text);
    this.count(7, bytes.length);
    for (const byte of bytes) this.u(8, byte);
  }
  // Every field of an input is narrow enough to be coded as a range.
  inputDelta(expected, input) {
    const differs = ({ name }) => input[name] !== expected[name];
    this.flag(INPUT.some(differs));
    if (!INPUT.some(differs)) return;
    for (const f of INPUT) {
      this.flag(differs(f));
      if (differs(f)) this.range(f.min, f.max, input[f.name]);
    }
  }
  toBuffer() {
    const buffer = Buffer.alloc(Math.ceil(this.bits.length / 8));
    this.bits.forEach((bit, at) => { buffer[at >> 3] |= bit << (at & 7); });
    return buffer;
  }
}

// A state

const [X, Y, Z] = [0, 1, 2];
const BLANK_KART = {
  status: blank(STATUS), input: blank(INPUT), position: [0, 0, 0], velocity: [0, 0, 0],
  heading: 0, spin: 0, steering: 0, sketch: false,
};

function readExactKart(reader, old, t) {
  const kart = {
    ...old, position: [...old.position], velocity: [...old.velocity], sketch: false,
    status: reader.delta(STATUS, aged(STATUS, old.status, t)),
    input: reader.delta(INPUT, old.input),
  };
  if (!reader.flag()) return kart;
  const covered = (before, now) => divide(before * (t - 1) + now * (t + 1), 2);
  const readAxis = (axis) => {
    kart.velocity[axis] = reader.near(old.velocity[axis], 11);
    const moved = divide(covered(old.velocity[axis], kart.velocity[axis]), 60);
    kart.position[axis] = within(reader.near(old.position[axis] + moved, 2), -P, P);
  };
  if (reader.flag()) kart.steering = reader.near(old.steering, 8);
  readAxis(X);
  readAxis(Z);
  if (reader.flag()) readAxis(Y);
  kart.spin = reader.near(old.spin, 9);
  const turned = divide(covered(old.spin, kart.spin) * 170, 1000);
  kart.heading = (old.heading + turned + reader.near(0, 6)) & 0xffff;
  return kart;
}

function sketchOf(kart) {
  const kept = mapFields([...STANDING, ...LOOKS], ({ name }) => kart.status[name]);
  return {
    ...BLANK_KART, sketch: true, status: { ...BLANK_KART.status, ...kept },
    position: kart.position.map((value) => 64 * steps(value, 64)),
    velocity: kart.velocity.map((value) => 512 * steps(value, 512)),
    heading: (512 * steps(kart.heading, 512)) & 0xffff,
  };
}

function readSketch(reader, baselineKart, t) {
  const old = baselineKart.sketch ? baselineKart : sketchOf(baselineKart);
  const kart = {
    ...old, status: aged(STATUS, old.status, t), velocity: [...old.velocity],
    position: old.position.map((value, axis) =>
      clamp(value + divide(old.velocity[axis] * t, 60), -P, P)),
  };
  if (!reader.flag()) return kart;
  kart.status = reader.delta(STANDING, kart.status);
  kart.status = reader.delta(LOOKS, kart.status);
  if (!reader.flag()) return kart;
  for (const axis of [X, Z, Y]) {
    const k = axis === Y ? 0 : 2;
    kart.velocity[axis] = 512 * reader.near(steps(old.velocity[axis], 512), k);
    const gained = divide((kart.velocity[axis] - old.velocity[axis]) * t, 120);
    kart.position[axis] = 64 * reader.near(steps(kart.position[axis] + gained, 64), k);
  }
  kart.heading = (old.heading + 512 * reader.near(0, 3)) & 0xffff;
  return kart;
}

const POSITION = axesOf('position');
const STRIDE = axesOf('stride');

function flown(projectile, t) {
  const later = { ...projectile, age: projectile.age + t, reach: projectile.reach - 256 * t };
  for (const axis of [X, Y, Z]) later[POSITION[axis]] += t * projectile[STRIDE[axis]];
  return later;
}

function readNewProjectile(reader, karts) {
  const owner = reader.range(0, karts.length - 1);
  const { status, position, velocity, sketch } = karts[owner];
  const projectile = {
    owner,
    serial: reader.near(status.shots - 1, sketch ? 11 : 0),
    weapon: reader.range(0, 3),
    target: reader.opt(() => reader.range(0, 66)) ?? -1,
    age: reader.near(0, 2),
    reach: reader.near(0, 14),
  };
  for (const axis of [X, Y, Z]) {
    const stride = reader.near(0, axis === Y ? 0 : 11);
    const expected = position[axis] + (stride - divide(velocity[axis], 60)) * projectile.age;
    projectile[STRIDE[axis]] = stride;
    projectile[POSITION[axis]] = reader.near(expected, sketch ? 8 : axis === Y ? 0 : 3);
  }
  for (const { name, min, max } of PROJECTILE) within(projectile[name], min, max);
  return projectile;
}

function readProjectiles(reader, baselineProjectiles, karts, t) {
  const projectiles = [];
  for (const projectile of baselineProjectiles.map((old) => flown(old, t))) {
    if (projectile.reach <= 0 || !reader.flag()) continue;
    const isMissile = projectile.weapon === MISSILE;
    projectiles.push(isMissile ? reader.delta(PROJECTILE, projectile) : projectile);
  }
  while (projectiles.length < MOST_PROJECTILES && reader.flag()) {
    const index = projectiles.length - within(reader.count(0), 0, projectiles.length);
    projectiles.splice(index, 0, readNewProjectile(reader, karts));
  }
  return projectiles;
}

function readBlankBaseline(reader) {
  return {
    tick: reader.u(32), round: blank(ROUND), projectiles: [],
    karts: times(reader.range(1, 67), () => BLANK_KART),
    pads: times(reader.range(0, 64), () => blank(PAD)),
  };
}

function readState(reader, worlds) {
  const isWhole = reader.flag() === 1;
  const shortTick = isWhole ? undefined : reader.u(16);
  const baseline = isWhole
    ? readBlankBaseline(reader) : worlds.find(({ tick }) => (tick & 0xffff) === shortTick);
  // A WebSocket loses nothing, so a missing baseline is a fault and not a reason to ask again.
  if (!baseline) throw new Error(`no baseline has the short tick ${shortTick}`);
  const t = isWhole ? 0 : reader.count(2);
  const round = reader.delta(ROUND, aged(ROUND, baseline.round, t));
  const isCrowd = baseline.karts.length > MOST_SEATS_WITHOUT_SKETCHES;
  const karts = baseline.karts.map((old) =>
    (isCrowd && reader.flag() ? readSketch : readExactKart)(reader, old, t));
  const projectiles = readProjectiles(reader, baseline.projectiles, karts, t);
  let pads = baseline.pads.map((pad) => aged(PAD, pad, t));
  if (reader.flag()) pads = pads.map((pad) => reader.delta(PAD, pad));
  const events = reader.list(() =>
    ({ ticksAgo: reader.count(2), ...reader.fields(EVENT, blank(EVENT)) }));
  reader.end();
  return { tick: (baseline.tick + t) >>> 0, isWhole, round, karts, projectiles, pads, events };
}

// Messages

const ROOM_PARAMETERS = fs.readFileSync(path.join(__dirname, '../../docs/parameters.md'), 'utf8')
  .match(/^\| `(?!camera\.|net\.)\w+\.\w+`/gm).length;

function readTuningChange(reader) {
  return {
    number: reader.u(32), firstTick: reader.u(32),
    floatBits: times(ROOM_PARAMETERS, () => reader.opt(() => reader.u(32))),
  };
}

function readWelcome(reader) {
  return {
    code: reader.text(), seat: reader.range(0, 66), token: times(4, () => reader.u(32)),
    graceTicks: reader.range(0, 216000), arena: reader.text(), tuning: readTuningChange(reader),
    netcode: reader.range(0, 2), epoch: reader.u(8),
  };
}

function readRoster(reader) {
  return {
    entries: reader.list(() => ({
      driver: reader.range(0, 3), name: reader.text(), colour: reader.range(-1, 11),
      isWatching: reader.flag(), isReady: reader.flag(), vote: reader.range(-1, 15),
      queueRank: reader.range(0, 67),
    })),
    host: reader.range(-1, 66), allowsInspection: reader.flag(), wantsMeasurements: reader.flag(),
    hasPassword: reader.flag(), karts: reader.range(1, 64), fill: reader.range(0, 64),
    skill: reader.range(0, 2), arenas: reader.list(() => reader.text()), arena: reader.range(0, 15),
    netcode: reader.range(0, 2), warmUpDeadline: reader.opt(() => reader.u(32)),
    bans: reader.list(() => ({ id: reader.u(8), name: reader.text() })),
  };
}

function readSnapshot(reader) {
  let receipt;
  return {
    receipts: reader.list(() => (receipt = receipt
      ? { tick: reader.near(receipt.tick + 2, 0), earlyMs: reader.near(receipt.earlyMs, 5) }
      : { tick: reader.u(16), earlyMs: reader.near(30, 5) })),
    missedTicks: reader.opt(() => reader.u(16)), tuningNumber: reader.opt(() => reader.u(8)),
    isSteps: reader.flag(), state: reader.bytes(), feed: reader.opt(() => reader.bytes()),
    epoch: reader.opt(() => reader.u(8)),
  };
}

function writeSetup(writer, karts) {
  writer.range(1, 64, karts);
  writer.range(0, karts, karts); // filled with bots
  writer.text(''); // the server's own arena
  times(ROOM_PARAMETERS, () => writer.flag(false)); // the standard tuning
  writer.range(0, 3, 0); // free-for-all
  writer.flag(true); // items
  writer.range(0, 2, 1); // middling bots
  writer.flag(false); // no warm-up
  writer.flag(false); // no seats for watchers
  writer.range(0, 2, 0); // the server's netcode
}

function hello(karts) {
  const writer = new Writer(FROM_CLIENT.hello);
  writer.u(16, VERSION);
  writer.text('Node');
  writer.flag(false); // no token
  writer.flag(karts !== undefined);
  if (karts !== undefined) writeSetup(writer, karts);
  writer.flag(false); // no past ticks
  writer.flag(false); // no measurements
  writer.range(-1, 11, -1); // any colour
  writer.text(''); // no password
  writer.flag(false); // not to watch
  writer.flag(false); // no UDP lane
  writer.flag(false); // no earlier epoch
  return writer.toBuffer();
}

// Weaving with a bias to one side keeps the kart from staying nose to a wall.
const inputAt = (tick) =>
  ({ ...blank(INPUT), steer: Math.round(25 + 35 * Math.sin(tick / 40)), throttle: 15, fire: 1 });

function controls(firstTick, ticks, newestTick, epoch) {
  const writer = new Writer(FROM_CLIENT.controls);
  const ahead = (firstTick - newestTick) | 0;
  writer.u(16, firstTick & 0xffff);
  writer.near(0, 5, ahead);
  writer.flag(false); // no baseline is lacking
  writer.flag(false); // it cannot step the world itself
  writer.count(0, ticks);
  for (let index = 0; index < ticks; index++) {
    const isFirst = index === 0;
    const tick = firstTick + index;
    writer.inputDelta(isFirst ? blank(INPUT) : inputAt(tick - 1), inputAt(tick));
    // Nothing is drawn, so view 1 with no delay and no base age declines lag compensation.
    writer.range(0, 2, 1);
    writer.near(isFirst ? 16 * ahead : 0, isFirst ? 7 : 0, 0);
    writer.near(isFirst ? ahead : 1, 0, 0);
  }
  writer.flag(false); // no feed
  writer.near(0, 0, 0); // no tick was sent before
  writer.flag(false); // no serial
  writer.u(8, epoch);
  return writer.toBuffer();
}

// Playing

function fail(message) {
  console.error(message);
  process.exit(1);
}

// A respawn or a rescue moves a kart without its driving there.
function metresDriven(before, now) {
  const drove = before.status.state === DRIVING && now.status.state === DRIVING &&
    before.status.life === now.status.life;
  return drove ? Math.hypot(...now.position.map((at, i) => at - before.position[i])) / 1024 : 0;
}

class Client {
  constructor(socket, snapshotsWanted) {
    this.socket = socket;
    this.snapshotsWanted = snapshotsWanted;
    this.worlds = [];
    this.totals = { snapshots: 0, whole: 0, events: 0, sketches: 0, distance_m: 0 };
  }

  get isDone() { return this.totals.snapshots >= this.snapshotsWanted; }

  receive(message) {
    const reader = new Reader(message);
    const number = reader.u(8);
    switch (number) {
      case FROM_SERVER.farewell:
        reader.u(8);
        return fail(reader.text());
      case FROM_SERVER.welcome:
        this.welcome = readWelcome(reader);
        if (this.welcome.netcode !== 0) throw new Error('this client cannot play as a peer');
        this.worlds = [];
        this.nextInputTick = undefined;
        break;
      case FROM_SERVER.roster:
        this.roster = readRoster(reader);
        break;
      case FROM_SERVER.tuningChange:
        readTuningChange(reader);
        break;
      case FROM_SERVER.snapshot:
        this.take(readState(new Reader(readSnapshot(reader).state), this.worlds));
        break;
      case FROM_SERVER.chat:
        reader.range(-1, 66);
        reader.text();
        break;
      default:
        throw new Error(`message ${number} was not asked for`);
    }
    reader.end();
  }

  take(world) {
    const { totals, welcome: { seat } } = this;
    const newest = this.worlds.at(-1);
    const ticksSince = (older) => (world.tick - older.tick) | 0;
    const newTicks = newest ? ticksSince(newest) : Infinity;
    if (newTicks <= 0) return;
    this.worlds = [...this.worlds.filter((old) => ticksSince(old) <= BASELINE_TICKS), world];
    totals.snapshots++;
    if (world.isWhole) totals.whole++;
    totals.events += world.events.filter(({ ticksAgo }) => ticksAgo < newTicks).length;
    totals.sketches = Math.max(totals.sketches, world.karts.filter((kart) => kart.sketch).length);
    if (newest) totals.distance_m += metresDriven(newest.karts[seat], world.karts[seat]);
    this.drive(world.tick);
  }

  // Snapshots come 20 times a second, as Controls should go, so they serve as the clock.
  drive(newestTick) {
    const lastTick = newestTick + LEAD_TICKS;
    const unsent = this.nextInputTick === undefined ? 1 : (lastTick + 1 - this.nextInputTick) | 0;
    const ticks = clamp(unsent, 1, MOST_INPUTS);
    this.socket.send(controls(lastTick + 1 - ticks, ticks, newestTick, this.welcome.epoch));
    this.nextInputTick = lastTick + 1;
  }

  report() {
    const { tick, karts, projectiles } = this.worlds.at(-1);
    return {
      code: this.welcome.code, seat: this.welcome.seat,
      names: this.roster.entries.map(({ name }) => name), ...this.totals, tick,
      karts: karts.map(({ position, velocity, heading, status: { health, kills }, sketch }) =>
        ({ position, velocity, heading, health, kills, sketch })),
      projectiles: projectiles.map((projectile) => POSITION.map((axis) => projectile[axis])),
    };
  }
}

function play(url, snapshotsWanted, karts) {
  const socket = new WebSocket(url);
  socket.binaryType = 'arraybuffer';
  const client = new Client(socket, snapshotsWanted);
  const silence = setTimeout(() => fail('the server is silent'), PATIENCE_MS).unref();
  socket.addEventListener('open', () => socket.send(hello(karts)));
  socket.addEventListener('error', (error) => client.isDone || fail(error.message));
  socket.addEventListener('close', () => client.isDone || fail('the server closed the connection'));
  socket.addEventListener('message', ({ data }) => {
    const message = Buffer.from(data);
    if (client.isDone) return;
    silence.refresh();
    client.receive(message);
    if (!client.isDone) return;
    socket.send(new Writer(FROM_CLIENT.leave).toBuffer());
    socket.close();
    console.log(JSON.stringify(client.report()));
  });
}

process.on('uncaughtException', (error) => fail(error.message));
const [url, ...counts] = process.argv.slice(2);
if (!url || counts.length > 2 || !counts.every((count) => /^[1-9]\d*$/.test(count))) fail(USAGE);
const [snapshotsWanted = 100, karts] = counts.map(Number);
play(url, snapshotsWanted, karts);
