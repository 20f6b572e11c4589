# A CTest test that checks your engine. In CMakeLists.txt:
#
#     enable_testing()
#     include(Arbiter.cmake)
#     arbiter_add_test(rules --engine $<TARGET_FILE:my-engine>)
#
# The arguments after the name go to `arbiter check`. The test leaves NAME.xml (JUnit), NAME.md
# and NAME.html in the build folder.
find_program(ARBITER_PROGRAM arbiter REQUIRED)
set(ARBITER_CASES 20000 CACHE STRING "How many cases each Arbiter test asks")

function(arbiter_add_test name)
  add_test(NAME ${name}
           COMMAND ${ARBITER_PROGRAM} check --cases ${ARBITER_CASES} --seed 1 --require coverage
                   --junit ${name}.xml --markdown ${name}.md --html ${name}.html ${ARGN})
endfunction()
