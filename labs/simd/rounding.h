/* Task 3. What a fused multiply-add can tell about rounding. These work on single doubles, not on
 * vectors. No product overflows or underflows. */
#ifndef ROUNDING_H
#define ROUNDING_H

/* The relative error that difference_of_products may have: eight times that of one rounding. */
#define MOST_RELATIVE_ERROR 0x1p-50

/* Returns the exact product of a and b, minus the double that `a * b` rounds it to. A double can
 * always hold this exactly. */
double product_error(double a, double b);

/* Returns a * b - c * d, within MOST_RELATIVE_ERROR of the exact value, even when the products
 * nearly cancel. So where they are equal it returns 0. */
double difference_of_products(double a, double b, double c, double d);

#endif
