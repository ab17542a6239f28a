/* Task 3. fma rounds once, after the addition, so it sees the whole of the product. */
#include "rounding.h"

#include <math.h>

double product_error(double a, double b)
{
    return fma(a, b, -(a * b));
}

/* Kahan's method. The fma is exact in a * b but subtracts a rounded c * d, so what that rounding
 * dropped has still to be subtracted. */
double difference_of_products(double a, double b, double c, double d)
{
    return fma(a, b, -(c * d)) - product_error(c, d);
}
