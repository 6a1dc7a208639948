// A story that never ends, with a question after every nine lines.
VAR day = 0
-> days

=== days ===
~ day++
Day {day} begins with {&rain|fog|sun}.
The road goes on, between hedges that all look the same.
A cart passes, and its driver does not wave.
By noon there is an inn, but it is shut.
The bread is {~stale|dry|gone}.
A crow follows for a mile or two.
The hills are no nearer than they were yesterday.
Evening comes on.
There is a fork in the road.
+ [Left]
+ [Right]
- -> days
