// The Lantern Tea House. The game plays tea.ink.json, so compile this after each change:
//     npx --package inkjs@2.4.0 inkjs-compiler -o tea.ink.json tea.ink
// `proscenium lines tea.ink.json tea.zh.toml` then lists what is left to translate.
//
// The game follows the tags `light`, `guest` and `thunder`. Ink takes one backslash for itself, so a
// control code is written with two.

EXTERNAL reach_ending(name)

VAR name = "Rowan"
// How far Mei has come to trust her guest.
VAR warmth = 0
VAR hears_cat = false

-> arrival

=== arrival ===
The rain has followed me for three days, and on the third evening it takes the bridge as well. # light: dusk # guest: door # id: arrival1
There is one light on this side of the river: a red lantern, hung very high, over a door with a teacup painted on it. # id: arrival2
Come in out of the rain!\\p[0.4] The \\i[teacup] \\r[tea]kettle\\r is just on the boil. # sound: sounds/bell.ogg # speaker: Mei # portrait: mei_smiling # id: arrival3
I have walked \\w[7]all day long\\w[90] and I could drink a river, a lake and a small sea. # speaker: Traveller # portrait: guest_calm # id: arrival4
You seem to be wearing most of the river already. Leave it on the mat, if you can. # speaker: Mei # portrait: mei_calm # id: arrival5
* [Apologise for the puddle. # id: arrival6]
    ~ warmth++
    That floor has seen worse. We once had a heron in here for a whole winter. # speaker: Mei # portrait: mei_smiling # id: arrival7
* [Check that the satchel is dry. # id: arrival8]
    The oilcloth has held. There is only one letter left inside, but it is the one that matters. # id: arrival9
    A courier. They always look after the bag first, and catch their cold afterwards. # speaker: Mei # portrait: mei_calm # id: arrival10
-
She waves me to the table on the rug. Every other table is laid too, though I am plainly the only guest in a week. # guest: table # id: arrival11
I am Mei. The heap of fur by the stove is the Admiral, and he is not to be moved. # speaker: Mei # portrait: mei_calm # id: arrival12
// The game asks for the guest's name here.
-> DONE

=== tea ===
\\r[name]{name}\\r it is. The first cup is free on a night like this. What will you have? # speaker: Mei # portrait: mei_smiling # id: tea1
- (menu)
* [\\i\[leaf\] Jasmine # id: tea2]
    ~ warmth++
    Picked at dawn, by me.\\key \\wave[1]Mind the steam. # sound: sounds/pour.ogg # speaker: Mei # portrait: mei_smiling # id: tea3
    It tastes like the first warm morning of the year. I had forgotten that my feet could feel things. # id: tea4
* [\\i\[moon\] Moonlit oolong # id: tea5]
    ~ hears_cat = true
    Dried under the full moon. It makes some people \\shake[1.5]hear things\\shake.\\page\\whisper[Don’t tell the cat. He likes to think that he is private.] # sound: sounds/pour.ogg # speaker: Mei # portrait: mei_surprised # id: tea6
    It is cool on the tongue, although it is steaming. The corners of the room come a little nearer. # id: tea7
* [\\i\[coin\] Emperor’s gold # id: tea8]
    Sold out. It has been sold out since before I was born, but it looks well on the menu. Try again. # speaker: Mei # portrait: mei_calm # id: tea9
    -> menu
-
\\b\\c[30]Oh!\\signal[startle]\\c\\b\\p[0.5] That is the best cup I have ever had. # speaker: {name} # portrait: guest_surprised # id: tea10
{ hears_cat:
    Some of us were asleep. # bubble: cat # voice: sounds/mew.ogg # id: tea11
    I look at the cat. The cat looks at me, as one who has said nothing and will deny it. # id: tea12
- else:
    \\wave[1]Mrrrp. # bubble: cat # voice: sounds/mew.ogg # id: tea13
    The Admiral turns round twice, and settles with his back to me. # id: tea14
}
-> talk

=== talk ===
Nobody crosses the river before morning, so you may as well be curious. People usually are. # light: night # speaker: Mei # portrait: mei_calm # id: talk1
- (topics)
* [Why is the lantern hung so high? # id: talk2]
    So that it can be seen from the water. There was a ferry here, before there was a bridge. # speaker: Mei # portrait: mei_calm # id: talk3
    My grandmother lit it every night for the ferryman. One autumn he took the boat down to the sea, to be mended. # speaker: Mei # portrait: mei_calm # id: talk4
    And he did not come back. # speaker: {name} # portrait: guest_calm # id: talk5
    She said that boats take a long time to mend. She said so for forty years. # speaker: Mei # portrait: mei_calm # id: talk6
    -> topics
* [Do you run this place alone? # id: talk7]
    Since the spring before last. The Admiral does the accounts. # speaker: Mei # portrait: mei_calm # id: talk8
    I have never been further than the far end of the bridge. Somebody has to be here at dusk, you see. # speaker: Mei # portrait: mei_calm # id: talk9
    * * [That sounds lonely. # id: talk10]
        ~ warmth++
        It is not!\\p[0.6] It is only quiet. In the same way, for a very long time. # speaker: Mei # portrait: mei_surprised # id: talk11
    * * [That sounds peaceful. # id: talk12]
        That is what people say who are leaving in the morning. # speaker: Mei # portrait: mei_smiling # id: talk13
    - - -> topics
* [Who is the other cup for? # id: talk14]
    There is one on the sill of the round window, blue, with a chip in its rim. It is full, and nobody is near it. # id: talk15
    For whoever is late. I pour it at dusk, and in the morning I give it to the bonsai. # speaker: Mei # portrait: mei_calm # id: talk16
    It is the best-served tree in the province, and it has never once said thank you. # speaker: Mei # portrait: mei_smiling # id: talk17
    -> topics
* ->
-
Now it is my turn. What does a courier want up here? There is nothing past this house but goats. # speaker: Mei # portrait: mei_calm # id: talk18
I work for the Office of Dead Letters. We get whatever nobody else could deliver. # speaker: {name} # portrait: guest_calm # id: talk19
Smudged addresses, towns that have changed their names, people who have changed their minds. # speaker: {name} # portrait: guest_calm # id: talk20
And do you find them? # speaker: Mei # portrait: mei_smiling # id: talk21
About one in ten. It is the best job in the world, one day in ten. # speaker: {name} # portrait: guest_calm # id: talk22
-> storm

=== storm ===
The thunder comes down the valley like a cart with no driver. Every flame in the house goes out at once. # thunder # light: dark # sound: sounds/thunder.ogg # id: storm1
\\shake[1]The lantern!\\shake It has never been out. Not for one night, not once! # speed: 1.6 # speaker: Mei # portrait: mei_surprised # id: storm2
I hear a ladder being dragged, and a box of matches hitting the floor, and all the matches leaving it. # id: storm3
* [Hold the ladder for her. # id: storm4]
    ~ warmth++
    I find the ladder with my shin, and hold it in the doorway while the rain runs down both my sleeves. # guest: door # id: storm5
    Steady. Steadier. If you sneeze, I shall haunt you. # speaker: Mei # portrait: mei_calm # id: storm6
* [Climb up in her place. # id: storm7]
    Let me. I am as wet as I can get. # guest: door # speaker: {name} # portrait: guest_calm # id: storm8
    It has to be me. I know that it makes no difference to the lantern. But it has to be me. # speaker: Mei # portrait: mei_calm # id: storm9
    So I gather matches from the floor, and hand them up one at a time. # id: storm10
* [Tell her to leave it until morning. # id: storm11]
    ~ warmth--
    Nobody is on the river tonight. Nobody has been on it for forty years. # speaker: {name} # portrait: guest_calm # id: storm12
    I can count, thank you. # speaker: Mei # portrait: mei_calm # id: storm13
    She goes up by herself. I listen to the ladder creak, and do not much like my own company. # id: storm14
-
The ninth match catches. Red light swings across the yard, and across a board over the door that I was too wet to read. # light: night # id: storm15
Under the painted teacup is older paint. It says: \\r[key]Last Ferry Landing\\r. # id: storm16
I know those words. I have carried them through eleven post towns, and no postmaster had ever heard of the place. # id: storm17
The letter fell behind a sorting desk in a port by the sea, and stayed there until the desk was sold for firewood. # guest: table # id: storm18
It is addressed, in a big slow hand, \\r[key]to the one who keeps the lantern\\r. # id: storm19
You have gone a funny colour. Is it the tea? I shall fetch a towel, and another pot. # speaker: Mei # portrait: mei_calm # id: storm20
{ hears_cat: -> counsel | -> alone }

=== counsel ===
You have something in that bag that smells of tar and apologies. # bubble: cat # voice: sounds/mew.ogg # id: counsel1
Cats cannot talk. # speaker: {name} # portrait: guest_calm # id: counsel2
And oolong is only leaves. Listen, for it wears off. I knew the old woman for eleven years. # bubble: cat # voice: sounds/mew.ogg # id: counsel3
She stopped waiting long before she stopped lighting it. She just liked it, a light in a dark place. # bubble: cat # voice: sounds/mew.ogg # id: counsel4
But she never told the girl that. So the girl thinks that she has inherited a promise. # bubble: cat # voice: sounds/mew.ogg # id: counsel5
What should I do? # speaker: {name} # portrait: guest_calm # id: counsel6
I am a cat. I would push it off the table, and see what happens. # bubble: cat # voice: sounds/mew.ogg # id: counsel7
-> letter

=== alone ===
I put the letter on the table, and then I put my hat on top of it. # id: alone1
The rules of the Office are short. Find the door, hand it over, and do not stay to watch. # id: alone2
They do not say what to do when the door is right and the hand is two springs too late. # id: alone3
It might say that he was on his way. It might say that he had found a better river. # id: alone4
Either way, there is a house here that stands on not knowing, and I would be pulling it out from under. # id: alone5
\\wave[1]Mrow. # bubble: cat # voice: sounds/mew.ogg # id: alone6
The Admiral stares at my hat until I feel that it has become transparent. # id: alone7
-> letter

=== letter ===
One towel, slightly smoked. Now, you were going to tell me whom you are looking for. Perhaps I know the goat. # speaker: Mei # portrait: mei_smiling # id: letter1
* [Give her the letter. # id: letter2]
    -> reading
* [Say that it is for another valley. # id: letter3]
    -> silence

=== reading ===
I think that I have found her. It is for the one who keeps the lantern. # speaker: {name} # portrait: guest_calm # id: reading1
That is Grandmother. That is… she is not… # speaker: Mei # portrait: mei_surprised # id: reading2
It gives no name. I am afraid that the Office has to go by what is written. # speaker: {name} # portrait: guest_calm # id: reading3
She dries her hands twice before she takes it. The seal is so old that it opens by itself. # sound: sounds/paper.ogg # id: reading4
“The boat is past mending. They tell me that there will be a bridge, so I suppose that I am past mending too.” # speed: 0.7 # speaker: Mei # portrait: mei_calm # id: reading5
“I have taken a post at the lighthouse here. It is much the same work as yours, only the cup is bigger.” # speed: 0.7 # speaker: Mei # portrait: mei_calm # id: reading6
“Come and see the sea. If you do not come, I shall understand that the answer is no, and I shall not trouble you.” # speed: 0.7 # speaker: Mei # portrait: mei_calm # id: reading7
“Either way, do not sit up for me. I shall keep a light on, so that you need not.” # speed: 0.7 # speaker: Mei # portrait: mei_calm # id: reading8
The rain has stopped. I had not noticed how much of the talking it had been doing. # id: reading9
Forty years. Each of them at one end of the same river, with a lamp, being \\shake[1]tactful\\shake. # speaker: Mei # portrait: mei_surprised # id: reading10
I do not know whether to cry or to throw the teapot. # speaker: Mei # portrait: mei_calm # id: reading11
* [It is a very good teapot. # id: reading12]
    ~ warmth++
    It is, isn’t it? Crying it is, then. Hold the towel. # speaker: Mei # portrait: mei_smiling # id: reading13
* [Say nothing, and pour for her. # id: reading14]
    ~ warmth++
    I do it badly. She watches the tea go into the saucer, and I do not think that anybody has poured for her in years. # sound: sounds/pour.ogg # id: reading15
* [Ask her to sign for it. # id: reading16]
    ~ warmth--
    Sign for… yes. Of course. Is it here, by the little cross? # speaker: Mei # portrait: mei_surprised # id: reading17
-
We sit until the window turns grey. Some time in the night, she drinks the cup on the sill herself. # light: dawn # id: reading18
That lighthouse is still working. I passed it in the summer. They say that the keeper is very old, and will not retire. # speaker: {name} # portrait: guest_calm # id: reading19
He ought to be told. He ought to know that it was never no. # speaker: Mei # portrait: mei_surprised # id: reading20
But it is nine days to the sea, and there are nine dusks in that. # speaker: Mei # portrait: mei_calm # id: reading21
* { warmth >= 2 } [I could keep the lantern for you. # id: reading22]
    -> keeper
* [Let it go out. Come with me. # id: reading23]
    -> sea

=== sea ===
She looks up at the lantern for as long as it takes a pot to draw. Then she fetches the ladder, and blows it out. # id: sea1
Nothing has happened. # speaker: Mei # portrait: mei_surprised # id: sea2
No. It is morning. # speaker: {name} # portrait: guest_calm # id: sea3
I shall need the blue cup, and the good jasmine, and a basket for the Admiral. Is the sea very much wider than the river? # speaker: Mei # portrait: mei_smiling # id: sea4
A little. # speaker: {name} # portrait: guest_smiling # id: sea5
{ hears_cat:
    Forty years an admiral, counting my ancestors, and at last somebody thinks of the sea. # bubble: cat # voice: sounds/mew.ogg # id: sea6
}
She chalks \\r[key]Gone to deliver a reply\\r on the door. We wade the ford with our shoes round our necks. # guest: gone # sound: sounds/bell.ogg # id: sea7
~ reach_ending("sea")
\\b\\r[key]The Sea Road\\r\\b\\nOne day in ten, it is the best job in the world. # id: sea8
-> END

=== keeper ===
You? You cannot even pour. # speaker: Mei # portrait: mei_surprised # id: keeper1
I have eighteen days to learn. And the Office owes me six years of holidays. # speaker: {name} # portrait: guest_smiling # id: keeper2
Dusk, not dark. Trim the wick first. The third rung is a liar. And if the Admiral says that he has not been fed, so is he. # speaker: Mei # portrait: mei_calm # id: keeper3
I lend her my hat and my satchel. From the far bank, she looks exactly like a courier with one letter left. # sound: sounds/bell.ogg # id: keeper4
I break two cups, and learn the names of the goats. It turns out that I like knowing where I shall be at dusk. # light: dusk # id: keeper5
On the twentieth evening there are two people on the river road, and one of them is walking very slowly. # light: night # id: keeper6
We are late, \\r[name]{name}\\r. He would stop and look at the bridge, so as to disapprove of it. \\i[heart] # sound: sounds/bell.ogg # speaker: Mei # portrait: mei_smiling # id: keeper7
~ reach_ending("keeper")
\\b\\r[key]Whoever Is Late\\r\\b\\nThe blue cup is on the sill, and it is still hot. # id: keeper8
-> END

=== silence ===
Nobody that you would know. It is for the next valley. I took a wrong turning in the rain. # speaker: {name} # portrait: guest_calm # id: silence1
What a pity. For a moment, when I saw the bag, I thought…\\p[0.8] Well. One does. # speaker: Mei # portrait: mei_calm # id: silence2
She tells me about the heron, and I tell her about the sea. She asks a great many questions about the sea. # id: silence3
I sleep by the stove, badly, with the satchel for a pillow. One sheet of paper should not be so hard. # light: dark # id: silence4
The water is down. Here is a rice cake for the road, and do not argue. # light: dawn # guest: door # speaker: Mei # portrait: mei_smiling # id: silence5
She is already giving last night’s cup to the bonsai. She does it gently, like someone who will do it tomorrow. # id: silence6
* [Turn back, and tell her the truth. # id: silence7]
    ~ warmth--
    Mei. I did not take a wrong turning. I have been looking for somebody since the summer. # guest: table # speaker: {name} # portrait: guest_calm # id: silence8
    She sets the cup down. It takes me the whole day to begin, and by then it is raining again. # light: night # id: silence9
    -> reading
* [Thank her, and go. # id: silence10]
-
At the ford I write \\r[key]Not known at this address\\r across the envelope. It is the first lie that I have told the Office. # guest: gone # sound: sounds/bell.ogg # id: silence11
A returned letter goes back to its sender, if he can be found. He gave no name either, only a port and a lighthouse. # id: silence12
At dusk I look round from the top of the pass. Far down in the dark there is one red spark, hung very high. # light: dark # id: silence13
~ reach_ending("road")
\\b\\r[key]The Long Way Round\\r\\b\\nIt is nine days to the sea. I have that long to think what to say. # id: silence14
-> END
