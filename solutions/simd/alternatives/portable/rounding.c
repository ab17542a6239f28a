/* Task 3. Subtracts the rounded products, then their errors. */
#include "rounding.h"

#include <math.h>

double product_error(double a, double b)
{
    return fma(a, b, -(a * b));
}

double difference_of_products(double a, double b, double c, double d)
{
    return (a * b - c * d) + (product_error(a, b) - product_error(c, d));
}
