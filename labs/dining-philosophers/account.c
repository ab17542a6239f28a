/* Task 3: bank accounts. account.h says what each function must do.
 * A line such as `(void)amount;` only quiets a warning: delete it once you use the name. */
#include "account.h"

#include <stdlib.h>

bool account_transfer(struct account *from, struct account *to, long amount)
{
    /* TODO(task 3): these two lines can deadlock, in more than one way. */
    pthread_mutex_lock(&from->mutex);
    pthread_mutex_lock(&to->mutex);
    /* TODO(task 3): move the money, if it is there. */
    (void)amount;
    pthread_mutex_unlock(&to->mutex);
    pthread_mutex_unlock(&from->mutex);
    return false;
}

long account_total(struct account *const list[], int count)
{
    /* TODO(task 3): add up the balances, so that no transfer is counted twice or missed. */
    (void)list;
    (void)count;
    return 0;
}
