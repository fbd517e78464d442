// Failing each allocation of a scripted game in turn.
#pragma once

#include "support/check.h"

/// The world gives back its free pages and tries again.
void each_allocation_may_fail_once(void);
/// The second try fails too.
void each_allocation_may_fail_for_a_moment(void);
/// So does every later allocation.
void each_allocation_may_fail_for_good(void);
