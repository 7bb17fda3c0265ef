// RUN: norm-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{unknown chip 'sm_75'; expected one of sm_80, sm_86}}
module attributes {norm.target = #norm.target<"sm_75">} {}

// -----

// expected-error @below {{expected 'norm.target' to be a #norm.target}}
module attributes {norm.target = "sm_90"} {}

// -----

// expected-error @below {{unknown attribute 'norm.chip'}}
module attributes {norm.chip = 1} {}

// -----

// expected-error @below {{expected at most 1024 threads in a block, but got 2048}}
module attributes {test.value = #norm.schedule<block, [m]<threads = 64>, [n]<threads = 32>>} {}

// -----

// expected-error @below {{expected only the last axis to have a vector}}
module attributes {test.value = #norm.schedule<block, [m]<vector = 2>, [n]<>>} {}

// -----

// expected-error @below {{expected vector to be a power of two, but got 3}}
module attributes {test.value = #norm<axis[n]<vector = 3>>} {}

// -----

// expected-error @below {{expected threads to be from 1 to 1024, but got 0}}
module attributes {test.value = #norm<axis[n]<threads = 0>>} {}

// -----

// expected-error @below {{expected an axis to have a tile or a split, not both}}
module attributes {test.value = #norm<axis[n]<tile = 2, split = 2>>} {}

// -----

// expected-error @below {{expected a prologue to have no vector, tile or split}}
module attributes {test.value = #norm.schedule<prologue, [n]<vector = 4>>} {}

// -----

// expected-error @below {{expected an axis to have a cluster or a grid, not both}}
module attributes {test.value = #norm<axis[n]<cluster = 2, grid = 2>>} {}

// -----

// expected-error @below {{expected an axis that peels to have a vector}}
module attributes {test.value = #norm<axis[n]<peel = true>>} {}

// -----

// expected-error @below {{expected a size from 1 to 2^56 for dim "n", but got 0}}
module attributes {test.value = #norm.guard<multiple = {n = 0}>} {}

// -----

// expected-error @below {{expected the device's limits not to be negative}}
module attributes {test.value = #norm.guard<processors = -1>} {}

// -----

// expected-error @below {{expected 'norm.variants' to be an array of schedules, on a norm.generic}}
module attributes {norm.variants = []} {}

// -----

// expected-error @below {{expected an axis to peel or to relay, not both}}
module attributes {test.value = #norm<axis[n]<vector = 2, peel = true, relay = true>>} {}

// -----

// expected-error @below {{expected only the last axis to have a relay}}
module attributes {test.value = #norm.schedule<block, [m]<relay = true>, [n]<>>} {}
