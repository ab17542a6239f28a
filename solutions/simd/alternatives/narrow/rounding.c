/* Both products are rounded, and both errors put back. */
#include "rounding.h"

#include <math.h>

double product_error(double a, double b)
{
    const double rounded = a * b;
    return -fma(-a, b, rounded);
}

double difference_of_products(double a, double b, double c, double d)
{
    return (a * b - c * d) + (product_error(a, b) - product_error(c, d));
}
