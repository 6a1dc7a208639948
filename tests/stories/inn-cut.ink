// inn.ink without the line that a game was saved on.
EXTERNAL pay(amount)
VAR luck = 0
VAR guest = "stranger"
LIST bag = key, map, rope

Welcome, {guest}. # speaker: Host # weather: rain # id: welcome
-> hall

=== hall ===
{The hall is warm.|The hall is still warm.|The fire is low.}
<- errands
A dog looks up.
* [Drink] -> treat(3) -> hall
* (gambled) [Gamble]
    ~ luck += RANDOM(1, 1000)
    You roll {luck}. # weather: storm
    -> hall
+ [Go up] -> attic

=== errands ===
* [Ask for a key]
    ~ bag += key
    You now have {bag}.
    -> hall
* -> attic

=== treat(price) ===
The ale is dark.
~ temp left = pay(price)
That leaves {left}.
It is gone.
->->

=== attic ===
The stairs creak.
* [Sleep]
* [Read]
    * * [A tale]
    * * [A ledger]
    - - You read late.
- {hall.gambled: You dream of dice.|You dream of {~ships|bees|snow}.}
Morning comes.
-> END
