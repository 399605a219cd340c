# The examples that need no GPU. tests/package builds all the examples against an installed copy, and runs the others.
add_subdirectory(${PROJECT_SOURCE_DIR}/examples/basics basics)

# example_prints(NAME PATTERN [ARGUMENT...])
function(example_prints name pattern)
    welkin_compile_options(${name})
    add_test(NAME example_${name} COMMAND ${name} ${ARGN})
    # A pattern takes the place of the exit status, so the sanitisers' reports are looked for too.
    set_tests_properties(example_${name} PROPERTIES PASS_REGULAR_EXPRESSION "${pattern}"
        FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error")
endfunction()

example_prints(first "Day 90")
# At 45 degrees north on the longest day, the sun passes 68 degrees high.
example_prints(server "00:00  sun -2[01].*12:00  sun  6[78].. deg +-[0-9.]+ C.*21:00" snow)
example_prints(quest "inn: [a-z]+, 0.0 .*waking: [a-z_]+, [1-9].*the barrow: forced fog, 0.0 mm/h, and one sees 250 m.*lifted: [a-z_]+,")
# Sound takes 2.9 s over a kilometre.
example_prints(thunder "0.0 s: a bolt at 1000 m east.* 2.[0-9] s: thunder from [0-9]+ m.*rain 0.[1-9]")
example_prints(stealth "noon: seen.*full moon: seen.*new moon: unseen.*marsh: unseen")
example_prints(flood " 60 s: the ford is 0.00 m deep.*gives way.*swept away")
example_prints(footprints "morning: 0 prints.*escape: 20 prints.*hours on: 20 prints.*later: 0 prints")
example_prints(saves "refused.*They are the same")
example_prints(lockstep "in step, on [0-9]+ bytes")
example_prints(scene "T06:00:00Z  fog.*T15:00:00Z  thunderstorm" ${PROJECT_SOURCE_DIR}/scenes/valley_day.yaml seed 7)
