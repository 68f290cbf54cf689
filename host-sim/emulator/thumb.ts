import type { Bus } from './bus.ts';
import type { Core } from './core.ts';
import { FLASH_BASE, FLASH_BYTES, SRAM_BASE } from './memory-map.ts';
import { moveMultiple, WORDS_IN_LIST } from './move-multiple.ts';

const enum Register {
  SP = 13,
  LR = 14,
  PC = 15,
}

/** Loads and stores, numbered as bits 11 to 9 of the register-offset forms number them. */
const enum Access {
  StoreWord,
  StoreHalf,
  StoreByte,
  LoadSignedByte,
  LoadWord,
  LoadHalf,
  LoadByte,
  LoadSignedHalf,
}

/** Why the loop stopped. */
const enum Exit {
  SliceEnded,
  Rare,
  RareWide,
  Exchange,
}

/** The bytes that each `Access` moves, a hex digit each, the first lowest. */
const ACCESS_BYTES = 0x21241124;

/**
 * Runs Thumb instructions, with the Cortex-M0+'s cycle counts, until the slice ends or one of them
 * needs `Core`. It is one function with its state in locals because every test and benchmark waits
 * on it. The cases follow section A5.2 of the ARMv6-M Architecture Reference Manual.
 */
export function runThumb(core: Core): void {
  const { registers, bus, clock } = core;
  const { cache } = bus;
  const { lines } = cache;
  const { bytes: sramBytes, halves: sramHalves, words: sramWords } = bus.sram;
  const { halves: flashHalves, words: flashWords } = bus.flash;
  const flashBase = FLASH_BASE | 0;
  const flashSize = FLASH_BYTES | 0;
  const sramBase = SRAM_BASE | 0;
  const sramSize = sramBytes.length | 0;
  // Watched stores all take the slow way, through the bus.
  const storableSize = bus.onStore ? 0 : sramSize;
  const watchedStart = core.branchWatch.start | 0;
  const watchedBytes = core.branchWatch.sizeBytes | 0;

  let pc = registers[Register.PC];
  let cyclesLeft = clock.cyclesLeft | 0;
  let line = core.fetchedLine | 0;
  let code = core.code;
  // N and V are the sign bits of theirs, Z is set when `nonZero` is 0, and `carry` is 0 or 1.
  let negative = core.flags << 28;
  let nonZero = ~core.flags & 4;
  let carry = (core.flags >> 1) & 1;
  let overflow = core.flags << 31;
  let exit = Exit.SliceEnded;
  let exitOperand = 0;

  running: while (cyclesLeft > 0) {
    if (pc >> 3 !== line) {
      line = pc >> 3;
      if (lines[(line & 1023) << 1] === line) {
        code = flashHalves;
      } else if ((pc - sramBase) >>> 0 < sramSize) {
        code = sramHalves;
      } else {
        registers[Register.PC] = pc;
        clock.cyclesLeft = cyclesLeft;
        code = bus.fetch(pc);
        cyclesLeft = clock.cyclesLeft | 0;
      }
    }
    const opcode = code[(pc & 0x1fffff) >> 1];
    pc = (pc + 2) | 0;
    cyclesLeft = (cyclesLeft - 1) | 0;

    // A case either finishes with `continue`, or leaves a load or a store to the code after the switch.
    let access: Access;
    let address: number;
    let target = opcode & 7;
    switch (opcode >> 11) {
      case 0b00000: {
        // LSLS by a constant, which is MOVS when that is 0
        const value = registers[(opcode >> 3) & 7];
        const shift = (opcode >> 6) & 31;
        if (shift) carry = (value >>> (32 - shift)) & 1;
        registers[target] = negative = nonZero = value << shift;
        continue;
      }
      case 0b00001: {
        // LSRS by a constant; 0 stands for 32
        const value = registers[(opcode >> 3) & 7] >>> (((opcode >> 6) - 1) & 31);
        carry = value & 1;
        registers[target] = negative = nonZero = (value >>> 1) | 0;
        continue;
      }
      case 0b00010: {
        // ASRS by a constant; 0 stands for 32
        const value = registers[(opcode >> 3) & 7] >> (((opcode >> 6) - 1) & 31);
        carry = value & 1;
        registers[target] = negative = nonZero = value >> 1;
        continue;
      }
      case 0b00011: {
        // ADDS and SUBS of a register or three bits. Subtracting is adding the complement and one.
        const left = registers[(opcode >> 3) & 7];
        const subtract = (opcode >> 9) & 1;
        const right = (opcode & 0x400 ? (opcode >> 6) & 7 : registers[(opcode >> 6) & 7]) ^ (0 - subtract);
        const sum = (left + right + subtract) | 0;
        carry = ((left & right) | ((left | right) & ~sum)) >>> 31;
        overflow = (left ^ sum) & (right ^ sum);
        registers[target] = negative = nonZero = sum;
        continue;
      }
      case 0b00100: // MOVS of eight bits
        registers[(opcode >> 8) & 7] = negative = nonZero = opcode & 0xff;
        continue;
      case 0b00101: // CMP with eight bits
      case 0b00111: {
        // SUBS of eight bits
        const left = registers[(opcode >> 8) & 7];
        const difference = (left - (opcode & 0xff)) | 0;
        carry = (left | ~difference) >>> 31;
        overflow = left & ~difference;
        negative = nonZero = difference;
        if (opcode & 0x1000) registers[(opcode >> 8) & 7] = difference;
        continue;
      }
      case 0b00110: {
        // ADDS of eight bits
        const left = registers[(opcode >> 8) & 7];
        const sum = (left + (opcode & 0xff)) | 0;
        carry = (left & ~sum) >>> 31;
        overflow = ~left & sum;
        registers[(opcode >> 8) & 7] = negative = nonZero = sum;
        continue;
      }
      case 0b01000: {
        if (opcode & 0x400) {
          // ADD, CMP, MOV, BX and BLX, on any register
          target |= (opcode >> 4) & 8;
          registers[Register.PC] = pc + 2;
          const kind = (opcode >> 8) & 3;
          let value = registers[(opcode >> 3) & 15];
          if (kind === 3) {
            cyclesLeft = (cyclesLeft - 1) | 0;
            if (opcode & 0x80) registers[Register.LR] = pc | 1;
            if (value < 0 || !(value & 1) || (value - watchedStart) >>> 0 < watchedBytes) {
              exit = Exit.Exchange;
              exitOperand = value;
              break running;
            }
            pc = value & ~1;
          } else if (kind === 1) {
            const left = registers[target];
            negative = nonZero = (left - value) | 0;
            carry = ((left & ~value) | ((left | ~value) & ~nonZero)) >>> 31;
            overflow = (left ^ value) & (left ^ nonZero);
          } else {
            if (kind === 0) value = (value + registers[target]) | 0;
            if (target === Register.PC) {
              pc = value & ~1;
              cyclesLeft = (cyclesLeft - 1) | 0;
            } else {
              registers[target] = target === Register.SP ? value & ~3 : value;
            }
          }
          continue;
        }
        let left = registers[target];
        let right = registers[(opcode >> 3) & 7];
        let carryIn = 1;
        const kind = (opcode >> 6) & 15;
        switch (kind) {
          case 0b0000: // ANDS
            registers[target] = negative = nonZero = left & right;
            continue;
          case 0b0001: // EORS
            registers[target] = negative = nonZero = left ^ right;
            continue;
          case 0b0010: // LSLS
            right &= 0xff;
            if (right) carry = right > 32 ? 0 : (left >>> (32 - right)) & 1;
            registers[target] = negative = nonZero = right > 31 ? 0 : left << right;
            continue;
          case 0b0011: // LSRS
            right &= 0xff;
            if (right) carry = right > 32 ? 0 : (left >>> (right - 1)) & 1;
            registers[target] = negative = nonZero = right > 31 ? 0 : (left >>> right) | 0;
            continue;
          case 0b0100: // ASRS
            right &= 0xff;
            if (right) carry = (left >> (right > 32 ? 31 : right - 1)) & 1;
            registers[target] = negative = nonZero = left >> (right > 31 ? 31 : right);
            continue;
          case 0b0111: // RORS
            registers[target] = negative = nonZero = (left >>> right) | (left << (32 - (right & 31)));
            if (right & 0xff) carry = negative >>> 31;
            continue;
          case 0b1000: // TST
            negative = nonZero = left & right;
            continue;
          case 0b1100: // ORRS
            registers[target] = negative = nonZero = left | right;
            continue;
          case 0b1101: // MULS
            registers[target] = negative = nonZero = Math.imul(left, right);
            continue;
          case 0b1110: // BICS
            registers[target] = negative = nonZero = left & ~right;
            continue;
          case 0b1111: // MVNS
            registers[target] = negative = nonZero = ~right;
            continue;
          case 0b0101: // ADCS
            carryIn = carry;
            break;
          case 0b0110: // SBCS
            carryIn = carry;
            right = ~right;
            break;
          case 0b1001: // RSBS from 0
            left = 0;
            right = ~right;
            break;
          case 0b1010: // CMP
            right = ~right;
            break;
          default: // CMN
            carryIn = 0;
        }
        const sum = (left + right + carryIn) | 0;
        carry = ((left & right) | ((left | right) & ~sum)) >>> 31;
        overflow = (left ^ sum) & (right ^ sum);
        negative = nonZero = sum;
        if (kind < 0b1010) registers[target] = sum;
        continue;
      }
      case 0b01001: // LDR of a literal
        access = Access.LoadWord;
        address = (((pc + 2) & ~3) + ((opcode & 0xff) << 2)) | 0;
        target = (opcode >> 8) & 7;
        break;
      case 0b01010:
      case 0b01011: // Loads and stores at the sum of two registers
        access = (opcode >> 9) & 7;
        address = (registers[(opcode >> 3) & 7] + registers[(opcode >> 6) & 7]) | 0;
        break;
      case 0b01100:
      case 0b01101: // STR and LDR
        access = (opcode >> 9) & 4;
        address = (registers[(opcode >> 3) & 7] + ((opcode >> 4) & 0x7c)) | 0;
        break;
      case 0b01110:
      case 0b01111: // STRB and LDRB
        access = ((opcode >> 9) & 4) | Access.StoreByte;
        address = (registers[(opcode >> 3) & 7] + ((opcode >> 6) & 31)) | 0;
        break;
      case 0b10000:
      case 0b10001: // STRH and LDRH
        access = ((opcode >> 9) & 4) | Access.StoreHalf;
        address = (registers[(opcode >> 3) & 7] + ((opcode >> 5) & 0x3e)) | 0;
        break;
      case 0b10010:
      case 0b10011: // STR and LDR on the stack
        access = (opcode >> 9) & 4;
        address = (registers[Register.SP] + ((opcode & 0xff) << 2)) | 0;
        target = (opcode >> 8) & 7;
        break;
      case 0b10100: // ADR
        registers[(opcode >> 8) & 7] = ((pc + 2) & ~3) + ((opcode & 0xff) << 2);
        continue;
      case 0b10101: // ADD of SP and a constant
        registers[(opcode >> 8) & 7] = registers[Register.SP] + ((opcode & 0xff) << 2);
        continue;
      case 0b10110:
      case 0b10111:
      case 0b11000:
      case 0b11001: {
        const kind = (opcode >> 8) & 0x7f;
        if (kind === 0x30) {
          // ADD and SUB on SP
          const bytes = (opcode & 0x7f) << 2;
          registers[Register.SP] += opcode & 0x80 ? 0 - bytes : bytes;
          continue;
        }
        if (kind === 0x32 || (kind === 0x3a && (opcode & 0xc0) !== 0x80)) {
          registers[target] = extendOrReverse(opcode, registers[(opcode >> 3) & 7]);
          continue;
        }
        if (kind < 0x40 && (kind & 6) !== 4) {
          exit = Exit.Rare;
          exitOperand = opcode;
          break running;
        }
        registers[Register.PC] = pc - 2;
        clock.cyclesLeft = (cyclesLeft - WORDS_IN_LIST[opcode & (kind < 0x40 ? 0x1ff : 0xff)]) | 0;
        const popped = moveMultiple(opcode, registers, bus);
        cyclesLeft = clock.cyclesLeft | 0;
        if (kind !== 0x3d) continue;
        cyclesLeft = (cyclesLeft - 2) | 0;
        if (popped < 0 || !(popped & 1) || (popped - watchedStart) >>> 0 < watchedBytes) {
          exit = Exit.Exchange;
          exitOperand = popped;
          break running;
        }
        pc = popped & ~1;
        continue;
      }
      case 0b11010:
      case 0b11011: {
        // B on a condition. An odd condition is the opposite of the one before it.
        let holds: boolean;
        switch ((opcode >> 9) & 7) {
          case 0:
            holds = nonZero === 0;
            break;
          case 1:
            holds = carry === 1;
            break;
          case 2:
            holds = negative < 0;
            break;
          case 3:
            holds = overflow < 0;
            break;
          case 4:
            holds = carry === 1 && nonZero !== 0;
            break;
          case 5:
            holds = (negative ^ overflow) >= 0;
            break;
          case 6:
            holds = nonZero !== 0 && (negative ^ overflow) >= 0;
            break;
          default:
            exit = Exit.Rare;
            exitOperand = opcode;
            break running;
        }
        if (holds ? !(opcode & 0x100) : opcode & 0x100) {
          pc = (pc + 2 + ((opcode << 24) >> 23)) | 0;
          cyclesLeft = (cyclesLeft - 1) | 0;
        }
        continue;
      }
      case 0b11100: // B
        pc = (pc + 2 + ((opcode << 21) >> 20)) | 0;
        cyclesLeft = (cyclesLeft - 1) | 0;
        continue;
      default: {
        // The 32-bit instructions, of which only BL is common
        if (!(pc & 7) && code === flashHalves) cyclesLeft = (cyclesLeft - cache.touch(pc)) | 0;
        const second = code[(pc & 0x1fffff) >> 1];
        if (opcode >> 11 !== 0b11110 || (second & 0xd000) !== 0xd000) {
          exit = Exit.RareWide;
          exitOperand = (opcode << 16) | second;
          break running;
        }
        const flipped = ~(((second << 10) & 0x800000) | ((second << 11) & 0x400000)) & 0xc00000;
        registers[Register.LR] = (pc + 2) | 1;
        pc = (pc + 2 + ((((opcode << 21) >> 9) ^ flipped) | ((second & 0x7ff) << 1))) | 0;
        cyclesLeft = (cyclesLeft - 2) | 0;
        continue;
      }
    }

    cyclesLeft = (cyclesLeft - 1) | 0;
    const offset = (address - sramBase) | 0;
    if (access === Access.LoadWord) {
      if (!(address & 3)) {
        if (offset >>> 0 < sramSize) {
          registers[target] = sramWords[offset >> 2];
          continue;
        }
        if ((address - flashBase) >>> 0 < flashSize && lines[(address >> 2) & 2046] === address >> 3) {
          registers[target] = flashWords[(address - flashBase) >> 2];
          continue;
        }
      }
    } else if (access === Access.StoreWord) {
      if (offset >>> 0 < storableSize && !(address & 3)) {
        sramWords[offset >> 2] = registers[target];
        continue;
      }
    } else if (access === Access.LoadByte) {
      if (offset >>> 0 < sramSize) {
        registers[target] = sramBytes[offset];
        continue;
      }
    } else if (access === Access.LoadHalf) {
      if (offset >>> 0 < sramSize && !(address & 1)) {
        registers[target] = sramHalves[offset >> 1];
        continue;
      }
    } else if (access === Access.StoreHalf) {
      if (offset >>> 0 < storableSize && !(address & 1)) {
        sramHalves[offset >> 1] = registers[target];
        continue;
      }
    } else if (access === Access.StoreByte && offset >>> 0 < storableSize) {
      sramBytes[offset] = registers[target];
      continue;
    }
    registers[Register.PC] = pc - 2;
    clock.cyclesLeft = cyclesLeft;
    accessBus(access, address, target, registers, bus);
    cyclesLeft = clock.cyclesLeft | 0;
  }

  registers[Register.PC] = exit === Exit.SliceEnded ? pc : pc - 2;
  clock.cyclesLeft = cyclesLeft;
  core.fetchedLine = line;
  core.code = code;
  core.flags = ((negative >>> 31) << 3) | (nonZero === 0 ? 4 : 0) | (carry << 1) | (overflow >>> 31);
  if (exit === Exit.Rare) core.runRare(exitOperand);
  else if (exit === Exit.RareWide) core.runRareWide(exitOperand >>> 16, exitOperand & 0xffff);
  else if (exit === Exit.Exchange) core.branchExchange(exitOperand);
}

function accessBus(access: Access, address: number, target: number, registers: Int32Array, bus: Bus): void {
  const sizeBytes = (ACCESS_BYTES >> (4 * access)) & 15;
  if (access <= Access.StoreByte) return bus.write(address, registers[target], sizeBytes);
  const value = bus.read(address, sizeBytes);
  const unusedBits = (access & 3) === 3 ? 32 - 8 * sizeBytes : 0;
  registers[target] = (value << unusedBits) >> unusedBits;
}

/** SXTH, SXTB, UXTH, UXTB, REV, REV16 and REVSH. */
function extendOrReverse(opcode: number, value: number): number {
  const kind = (opcode >> 6) & 3;
  if (!(opcode & 0x800)) {
    if (kind & 2) return value & (kind === 2 ? 0xffff : 0xff);
    return kind === 0 ? (value << 16) >> 16 : (value << 24) >> 24;
  }
  const swapped = ((value & 0x00ff00ff) << 8) | ((value >>> 8) & 0x00ff00ff);
  if (kind === 0) return (swapped << 16) | (swapped >>> 16);
  return kind === 1 ? swapped : (swapped << 16) >> 16;
}
