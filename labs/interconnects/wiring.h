/* Two more networks of `bits` columns of switches (2 to 10), on 2^bits wires. The switches are
 * those of omega.h, but nothing comes before the first column, and each gap is wired differently.
 *
 * Each function says where a wire that leaves column `gap` (0 to bits - 2) enters the next column.
 * It stays within its block: the wires are cut into 2^gap equal blocks of consecutive numbers. */
#ifndef WIRING_H
#define WIRING_H

/* The odd wires of a block's first half change places, in order, with the even wires of its second
 * half. The others run straight on. */
int butterfly_wire(int bits, int gap, int wire);

/* A block's even wires go to its first half, in order, and its odd wires to its second half. */
int baseline_wire(int bits, int gap, int wire);

#endif
