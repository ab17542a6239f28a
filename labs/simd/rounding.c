/* Task 3. Right on paper, but not in doubles. */
#include "rounding.h"

#include <math.h>

double product_error(double a, double b)
{
    /* TODO(task 3): both products are rounded here. Use fma, so that one is not. */
    const double rounded = a * b;
    return a * b - rounded;
}

double difference_of_products(double a, double b, double c, double d)
{
    /* TODO(task 3): make up for what rounding takes from the products. */
    return a * b - c * d;
}
