EXTERNAL fail()
VAR n = 0
-> END

=== loose ===
This goes nowhere.
{ n > 0: -> END }

=== endless ===
~ n++
-> endless

=== deep ===
{ down(1) }
-> END

=== function down(depth) ===
~ return down(depth + 1)

=== zero ===
{ 1 / n }
-> END

=== failing ===
~ fail()
-> END
