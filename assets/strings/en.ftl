# Every word that a player sees, in Fluent's format (projectfluent.org).
# A key such as `name-facility-ID` or `name-monster-ID` takes the place of that entry's `name` in the config,
# and `tag-WORD` of a tag.

language = English
language-in-english = English

gold = { $amount } G
demolished-facility = a building that has gone

ability-str = Strength
ability-spd = Speed

## A facility's numbers, by their field in the config

stat-price = Price
stat-fame = Fame
stat-fee = Fee
stat-gain = { $ability } a visit
stat-ceiling = { $ability } up to
stat-hp_cost = HP it costs
stat-recovery = Healing
stat-range = Range
stat-max_stack = Stacks up to

stat-falloff = Fades by, a tile
modifier-stat-gain = Training
facility-open = Open
facility-opens-at = Closed until { $time }
candidate-closed = closed
modifier-scoped = { $change }: { $scope }
modifier-per = per { $counter }
modifier-per-limited = per { $counter } (up to { $limit })
modifier-only = only for { $tags }
modifier-each-point = Each point of { $buff }: { $effect }
condition-present = with { $counter }
condition-at-least = { $counter }: { $min } or more
condition-at-most = { $counter }: { $max } or less
condition-between = { $counter }: { $min } to { $max }
condition-season = in { $season }
condition-day = by day
condition-night = at night
condition-not = not ({ $condition })
condition-or = { $first } or { $second }
counter-within = { $range ->
    [1] adjacent { $subject }
   *[other] { $subject } within { $range } tiles
}
counter-tag = { $tag } building
counter-buff = { $buff } here
counter-measure = town { $measure }
counter-grass = grass
counter-road = road
counter-water = water
counter-bridge = bridge
counter-rock = rock
counter-forest = forest
counter-wilds = wilds
counter-open = open ground
overlay-buff-about = { $count ->
    [0] What decorations add
   *[other] Each point: { $effects }
}

## Why a command was refused

refused-off-map = That is off the map
refused-terrain = { $terrain ->
    [road] The road is in the way
    [bridge] The bridge is in the way
    [water] The water is in the way
    [forest] The forest is in the way
    [wilds] Nothing can be built in the wilds
    [meadow] Buy this land first, under Roads
    [lair] The den is in the way
   *[rock] The rock is in the way
}
refused-occupied = Taken by { $name }
refused-gate = The gate has to stay clear
refused-cannot-afford = You need { $short } G more
refused-not-offered = That can't be built any more
refused-locked = { $stars ->
    [one] Unlocks with the first star
   *[other] Unlocks at { $stars } stars
}
refused-top-level = It has no higher level
refused-needs-visits = It needs { $more } more visits first
refused-not-for-sale = There is no land for sale here
refused-festival-is-on = Another festival is on
refused-held-this-year = Held this year
refused-out-of-season = Only in { $season }
refused-nothing-there = There is no building there
refused-no-road = There is no road there
refused-already-there = It is there already
refused-nothing-to-undo = There is nothing to undo
refused-too-late = It is too late to undo that
refused-has-earned = Too late to undo: { $name } has earned since
refused-nothing-to-redo = There is nothing to redo
refused-in-the-past = Play on from here first, or go back to the present

## Numbers and times

out-of = { $taken } / { $all }
percent = { $percent }%
times-percent = × { $percent }%
seconds = { $seconds } s
day = Day { $day }
moment = Day { $day } · { $time }
and-more = and { $count } more

## Actions, as buttons and in the sheet of controls

with-key = { $name } ({ $key })
action-undo = Undo
action-redo = Redo
action-pause = Pause
action-speed-normal = Normal speed
action-speed-fast = Twice as fast
action-speed-fastest = Four times as fast
action-turn = Turn
action-move = Move
action-demolish = Demolish
action-lay-road = Lay road
action-zoom-in = Zoom in
action-zoom-out = Zoom out
action-rewind = Rewind
action-quick-save = Quick save
action-quick-load = Quick load
action-help = Controls
action-pan-up = Look up
action-pan-left = Look left
action-pan-down = Look down
action-pan-right = Look right
action-buy-land = Buy land
action-pipette = Copy what is pointed at
action-upgrade = Buy the next level
action-rename = Rename
action-ledger = Ledger
action-combos = Book of combos
action-festivals = Festivals
action-overlays = Overlays
action-best-tiles = Best tiles
action-minimap = Minimap
action-full-screen = Full screen
action-screenshot = Screenshot
action-close = Close
help-pan = Look around
help-pan-how = Drag
help-zoom = Zoom to the pointer
help-zoom-how = Wheel
help-select = Inspect a building or a person
help-select-how = Click
help-put-down = Put a tool down
help-put-down-how = Right click
help-swap = Swap two buildings
help-swap-how = Move one onto the other
help-back = Put down, close, or open the menu
help-back-how = Escape
help-rebind = Click a green key to change it.
help-press-a-key = Press a key…
help-reset = Usual keys

## The top bar

menu = Menu
top-people = People
top-people-tip = { $all } are in town now, of whom { $residents } have a home here
top-slowed = Too large for this speed: running at { $speed }×
top-gold-tip = Takings and tax came to { $income } G in the last 24 hours. Click for the accounts
top-clock-tip =
    { $town }, day { $day }. A day lasts { $seconds } seconds, and a season { $days } days.
    The game saves at the end of each day
top-fame-tip =
    The sum of every building's fame.
    It brings { $visitors } visitors a minute:
    { $base } to start with, and one more for each { $each } fame
top-fame-tip-festival = { $name } adds { $percent }%
top-fame-tip-no-gate = The sum of every building's fame. No visitors come to this town

## Building

tab-sell = Shops
tab-gym = Training
tab-deco = Decor
tab-etc = Homes
tab-roads = Roads
card-road = Road
card-road-tip = Drag to lay a road. People walk twice as fast on it. Over water it is a bridge, at { $bridge } G a tile.
card-lift = Lift Road
card-lift-tip = Drag to lift roads and bridges. It is free.
card-land = Buy Land
card-land-tip = Buy meadow in squares of { $side } by { $side } tiles. The price is for one tile, and rises as you buy.
card-copies = Per copy ({ $count } built)
hint-swap = Swap these two
hint-land = { $tiles } tiles at { $each } G
hint-copies = { $amount } G more, since you own { $count }
hint-cuts-off = { $count ->
    [one] Nobody could get to 1 building
   *[other] Nobody could get to { $count } buildings
}
hint-upkeep = Upkeep { $amount } G a day
hint-combo = Combo: { $name }
hint-new-combo = A new combo!
hint-near-combo = Add { $lacking } for { $name }
hint-near-new-combo = One neighbour short of this combo:
preview-outruns = Price outruns fame
no-effect-not-now = Not at this time
floating-upkeep = Upkeep −{ $amount }
demolish-homes = { $count ->
    [one] A home would be torn down.
   *[other] { $count } homes would be torn down.
} People who would lose theirs: { $people }.
demolish-levelled = { $count ->
    [one] A building would be lost with its levels.
   *[other] { $count } buildings would be lost with their levels.
}
rename-blank = Leave it blank for the usual name.
hint-refund = { $amount } G back
hint-pick-up = Click a building to pick it up
preview-change = { $stat } { $from } → { $to }
no-effect-takes-none = No use for it
no-effect-not-served = Not its trade
no-effect-stack-full = Has enough of these
no-effect-already = No change
no-effect-at-zero = Stays at 0
floating-change = { $stat } { $by }
floating-too-expensive = Too expensive!

## A facility in the inspector

facility-visits = Visits
facility-earned = Earned
facility-revenue = Takings a day
stat-upkeep = Upkeep a day
facility-another = Another would cost
facility-lost-full = Lost a day: it was full
facility-lost-too-expensive = Lost a day: couldn't pay
facility-level-in = Lv { $level } in { $more } visits
facility-upgrade = Buy level { $level }: { $amount } G
facility-aura = To neighbours within { $range }
facility-cut-off = Nobody can get here. Clear a way to one of its sides.
name-and-level = { $name } Lv { $level }
modifier-level = Level { $level }
modifier-when = { $name } ({ $when })
facility-taken = Places taken
facility-residents = Residents
facility-paid = Cost
facility-places = Places
stat-use_time = Time inside
facility-tags = Trade: { $tags }
facility-only = Only for
facility-base = Base
facility-now = { $stat } now
facility-after = If you click
facility-who = Who
facility-deterred = The price outruns the fame, and puts off { $percent }% of customers. They find { $fair } G fair.
facility-retired = The config no longer has this. It works as it did, but no more can be built.
facility-cramped = There is no room here for its new size. It takes that when it is moved.
modifier-not-served = other trade
modifier-stack-full = one too many
who-inside = inside
who-coming = on the way
who-out = out
origin-file =
    { $field } is set in
    { $place }
origin-default = { $field } is not set anywhere, so this is the default
origin-saved = { $field } comes from the saved town

## A person in the inspector

person-resident = Resident
person-visitor = Visitor
person-purse = Purse
person-hp = HP
person-errands = Errands done
person-home = Home
person-weighs = Where to next?
person-weighed = Chose among
person-nothing-near = Nothing that they want is within reach
person-recent = Lately
doing-stuck = Walled in, and waiting for a way.
doing-walking = Walking to { $name }.
doing-visiting = At { $name }.
doing-resting = Resting at home.
doing-homeless = Has no home, and waits outside.
doing-deciding = Making up their mind.
doing-going-home = { $why ->
    [done] Going home to rest.
   *[nothing] Going home: there was nothing to choose.
}
doing-leaving = { $why ->
    [done] Leaving town, with every errand done.
   *[nothing] Leaving town: there was nothing to choose.
}
candidate-chosen = ✓ { $chance }
candidate-just-left = just left
candidate-too-expensive = too expensive
candidate-full = full
reason-fame = Fame { $fame }, plus { $base }
reason-price = Price { $price }, where { $fair } is fair
reason-walk = A walk of { $cost } (road 1, grass 2)
deed-came-home = Came home
deed-visited = { $paid ->
    [0] Went to { $name }
   *[other] Paid { $paid } G at { $name }
}
deed-turned-away = Couldn't pay at { $name }
deed-trained = Gained { $gain } { $ability }
deed-stuck = Found no way
deed-home-lost = Lost their home
deed-home-taken = Moved into { $name }

## The menu

menu-resume = Resume
menu-saves = Save and load
menu-mods = Mods
menu-title = Title screen
menu-quit = Save and quit
quit = Quit
show-me = Show me
continue-passed-over = The save that you played last can't be opened, so this is the one before. { $reason }
opening = Setting up the town…
warming-up = Everyone is learning the way around…
play = Play
title-motto = A village where every number adds up
title-continue = Continue
title-tutorial = Learn to play
title-scenarios = Scenarios
title-sandbox = Sandbox
title-metropolis = Metropolis
title-load = Load
scenario-free-play = A ready-made town with no goals, and everything unlocked.
sandbox-size = Tiles along each side
sandbox-seed = Seed
sandbox-shuffle = Shuffle
difficulty-peaceful = Peaceful
difficulty-easy = Easy
difficulty-normal = Normal
difficulty-hard = Hard
brief-sandbox-peaceful = Endless gold, everything unlocked, and no raids.
brief-sandbox-easy = A full treasury, free land, and dens that sleep late.
brief-sandbox-normal = Buy your land, and earn your stars.
brief-sandbox-hard = Few visitors, expensive land, and dens that wake early. Moving costs gold.
metropolis-about = A finished city of this many people, each with a purse, needs and a home. Build in it as in any town. A million need 5 GB of memory or more.

## Settings

menu-settings = Settings
setting-language = Language
setting-no-font = { $language } needs a font that this computer lacks. Install one that has its letters, such as Noto Sans CJK, and start the game again.
setting-music = Music
setting-effects = Effects
setting-ui-scale = Size of the panels
setting-no-room = This window has room for { $percent }%. Make it larger for more.
setting-less-motion = Less motion
setting-wheel-pans = Scrolling pans (touchpad)
screenshot-saved = Saved { $file }
screenshot-failed = The screenshot couldn't be saved: { $cause }

## Config and mods

config-reloaded = Config reloaded
config-broken = The config has errors. The town runs on the last good one until they are mended.
config-new-card = { $more ->
    [0] New: { $name }
   *[other] New: { $name } and { $more } more
}
config-build-it = Build it
config-cramped = { $more ->
    [0] { $name } has no room for its new size, and keeps the old one until you move it
   *[other] { $name } and { $more } more have no room for their new size, and keep the old one until you move them
}
cannot-open = This can't be opened
start-fix = Fix the file and save it, and the town opens by itself.
mods-directory = To add a mod, copy its folder into { $directory }, or run “maeul init”. Where two mods differ, the one whose name comes later in the alphabet wins.
mods-named = These folders were named with --config, in place of your mods. Later ones win.
mods-overlaps = Set by more than one mod
mod-on = On
mod-off = Off
mod-play = Play { $name }
overlap-wins = { $value } wins, from { $place }
overlap-loses = { $value } is hidden, from { $place }
settings-not-saved = The settings couldn't be saved: { $cause }
settings-damaged = The game does without what it can't read in a file of yours. { $reason }

## Saves

save = Save
save-none = Nothing has been saved yet. The game saves by itself at the end of each day.
save-listing = Reading the saves…
save-load = Load
save-delete = Delete
save-overwrite = Overwrite
save-keep = Keep it
save-sure = Are you sure?
save-ask-overwrite = There is a save called “{ $title }” already. Overwrite it?
save-ask-delete = Delete “{ $title }”? That can't be undone.
save-auto = Autosave
save-quick = Quick save
save-all-autosaves = Older autosaves
save-summary = { $town } · Day { $day } · { $gold } G · { $people ->
    [one] 1 person
   *[other] { $people } people
}
save-done = Saved as “{ $title }”
save-quick-done = Quick saved
save-without-history = The town is whole, but can't be rewound to before now: { $reason }
save-no-quick = This town has no quick save yet
save-failed = The town couldn't be saved in { $directory }: { $cause }. Earlier saves are unharmed.
save-not-deleted = It couldn't be deleted: { $cause }
save-before-rewind = Before rewinding { $town }
leave-not-saved = Not saved
leave-anyway = Go on and lose it
leave-retry = Retry
leave-close-again = Closing the window again tries once more, and then quits.
leave-stay = Stay
crash = Maeul has run into a fault
crash-replay =
    Your saves are safe. This file replays the game up to the fault; please send it with your report:
    { $file }
crash-no-town = No town was open, so nothing is lost.

## Rewinding

rewind-how = Drag along the line to see the town as it was
rewind-showing = This is the town on { $moment }
rewind-seeking = Replaying… { $percent }%
rewind-diverged = This part was played under other rules, and can't be shown as it was
rewind-segment-older = The shaded part was played in another version of the game
rewind-segment-diverged = The red part can't be replayed under today's rules. Its start and its commands are kept
rewind-play-on = Play on from here
rewind-play-on-tip = The present is kept as a save
rewind-cancel = Back to the present
rewind-older-tip = An autosave from before the line begins
undo-offer = You can still rewind the town to just before that.
undo-offer-button = Rewind to it
mark-tip = { $moment }: { $what }. Click to go to just before
mark-built = built { $name }
mark-moved = moved { $name }
mark-turned = turned { $name }
mark-demolished = demolished { $name }
mark-road = laid road
mark-lifted = lifted road
mark-undone = undid a command
mark-reseeded = the random seed changed
mark-config = the config changed

## People's lives

armor = Armour
level = Lv { $level }
class-and-level = { $class }, Lv { $level }
slot-weapon = Weapon
slot-armor = Wears
slot-charm = Charm
person-xp = To level { $level }
person-thoughts = Thoughts
person-needs = Needs
person-happiness = Happiness
person-tax = Pays { $tax } G in tax a day, and more when happier.
person-would-settle = Settles in a vacant home if this is { $from } or more on leaving.
person-will-leave = Unhappy. Leaves on day { $day } unless happiness is back to { $below }.
person-will-stay = No longer unhappy. Stays as long as happiness is { $below } or more.
person-request = “{ $request }” (until day { $day })
person-for-need = { $heading } ({ $need })
happiness-home = Fame { $fame } at home
happiness-homeless = No home
action-follow = Follow
give-gold = Give { $amount } G
give-treasure = Give { $name }
facility-serves = Satisfies
facility-wares = Gear for sale
facility-closed = Raiders have put this out of action for { $seconds } s more.
facility-home-fame = Fame at home
candidate-nothing-to-gain = outgrown
reason-taste = To their taste
doing-hunting = Hunting { $name }.
doing-mustering = Waiting for help against { $name }.
doing-fighting = Fighting { $name }.
doing-fainted = Has fainted.
doing-helped-home = Being helped home.
deed-bought = Bought { $name } for { $paid } G
deed-looted = Won a fight, and { $amount } G
deed-level = Reached level { $level }
deed-fainted = Fainted
deed-tax = Paid { $paid } G in tax

thought-too-expensive = { $name } is too expensive
thought-full = { $name } is full
thought-outgrown = I've outgrown { $name }
thought-loved-it = I loved { $name }
thought-too-far = { $name } is too far away
thought-no-way = There's no way to get to { $name }
thought-wish = This town has nothing for { $name }
thought-new-gear = My new { $name }!
thought-too-strong = { $name } is too strong for me
thought-nobody-came = Nobody came to fight { $name }
thought-fainted = { $name } beat me
thought-no-way-to-hunt = There's no way to { $name }
thought-gift = A gift, for me!
thought-request-met = They listened to me!
thought-request-ignored = Nobody listens to me
request-visit = I wish the { $name } were near my home
request-prettier = I'd love a prettier home, with fame { $fame }

action-census = People and their wishes
census-voices = Wishes
census-roster = Roster
census-search = Search by name or class
census-asking = Asking around…
census-first = The first { $shown } of { $all }. Search for the others.
census-content = Nobody has anything to complain of.
census-too-expensive = Too expensive means that a purse ran short. Gyms and gear win richer hunts, and a cheap shop serves the rest.
by-name = Name
by-level = Level
by-gold = Gold
by-happiness = Saddest

## Monsters and dens

role-ordinary = From
role-boss = Boss of
role-keeper = Keeper
role-raider = Raider from
monster-loot = Loot
monster-party = Who is after it
odds-party = Your strongest
odds-win = Your best { $count } win
odds-nobody-dares = Too risky: they won't start this fight, even for a bounty. Gyms and gear will help.
bounty-post = Post a bounty: { $amount } G
bounty-delve = Send a party in: { $amount } G
bounty-posted = A bounty of { $amount } G waits for the winners.
den-mood = Mood
den-asleep = Asleep
den-awake = Awake
den-stirring = About to raid
den-outside = Monsters
den-next-monster = Next in
den-starts-in = Starts in
den-threat = Threat
den-threat-how = It grows while its monsters are left alone. When it is full, they raid.
den-boss-out = is out
den-boss-in = { $count ->
    [0] is coming
    [one] in 1 win
   *[other] in { $count } wins
}
den-treasure = Treasure
habit-strikes = Strikes { $amount } times a turn.
habit-opens = Gets a free turn at the start.
habit-pierces = Ignores armour.
habit-sweeps = Hits the whole party.
habit-guards = Takes the blows for the party.
habit-charges = Hits { $charge }% harder every { $amount } rounds.
habit-rage = Hits { $amount }% harder below { $below }% HP.
habit-regen = Regains { $amount } HP a round.
habit-heals = Heals the party by { $amount } HP a round.
habit-drain = Regains { $amount }% of the damage it deals.
habit-thorns = Hurts whoever hits it by { $amount }.
habit-steals = Steals { $amount } G with each blow.
floating-miss = miss
floating-level = Level { $level }!
floating-closed = Closed!
floating-reopened = Open again
refused-gone = That is no longer there
refused-already-posted = A bounty is posted
refused-den-quiet = There is nobody to fight in there now
refused-cannot-use = That is of no use here
mark-bounty = posted a bounty
mark-gift = gave a gift
mark-upgraded = bought a level for { $name }
mark-land = bought land
mark-renamed = gave a name
mark-festival = held a festival
mark-lesson = finished a lesson

## Notices

news-settled = { $name } has settled in town
news-request = { $name }: “{ $request }”
news-unhappy = { $name } is unhappy, and thinks of leaving
news-moved-away = { $name } is moving away
news-boss = { $name } has come out!
news-boss-beaten = { $name } has been beaten!
news-cleared = { $den } has been cleared
news-treasure = { $name } was found in { $den }! Select a fighter or a gear shop to give it
news-raid-warned = { $den } will raid in { $seconds } seconds, unless it is hunted
news-raid = { $count } raiders are coming from { $den }
news-bounty-lapsed = Nobody won a bounty, so { $amount } G came back
news-combo = New combo: { $name }! { $buffs }
news-season = { $season } has come
news-festival = { $name } has begun!
news-relief = The magistrate sends { $amount } G, and waives a day's upkeep. Is something costing more than it takes?

## The calendar

date = Year { $year }, { $season }
when-spring = Spring
when-summer = Summer
when-autumn = Autumn
when-winter = Winter
when-night = Night

## Goals and ranks

rank-none = Clearing
rank-earned = A new star!
rank-prize = The magistrate sends { $amount } G. New in town:
ranks-none = This town has no goals or ranks, and nothing is locked.
unlock-visitors = { $name } visitors
unlock-festival = { $name } (a festival)
goals-next = Next: { $rank }
goals-to-win = To win
goals-to-win-by = To win, by the end of year { $year }
goals-to-lose = It is lost at
goal-build = Build { $name }
goal-beat = Beat { $name }
measure-gold = Gold
measure-gold-how = What is in the treasury.
measure-income = Income
measure-income-how = Takings and tax in the last 24 hours. More fame brings more visitors, and higher prices take more from each, until their purses run out. If the ledger shows many who can't pay, bring more people: homes, festivals and fame.
measure-fame = Fame
measure-fame-how = The sum over all shops and gyms. Put decorations where they reach several.
measure-residents = Residents
measure-residents-how = A happy adventurer settles if a home is free. Keep one free, and meet their wishes.
measure-visits = Visits
measure-visits-how = Visits to shops and gyms.
measure-built = Buildings
measure-built-how = Those that stand now.
measure-upgrades = Levels bought
measure-upgrades-how = After enough visits a building shows an arrow. Click it, and buy the level.
measure-combos = Combos
measure-combos-how = Found in this town. The book has a riddle for each, and the tag by the pointer hints when you are close.
measure-beaten = Monsters beaten
measure-beaten-how = Click a den to see when its boss comes out, and to send a party against its keeper. Gyms and gear better the odds.
measure-dens_cleared = Dens cleared
measure-dens_cleared-how = Click a den, and send a party in.
measure-festivals = Festivals
measure-festivals-how = Hold one with the festival button at the bottom left.
measure-land = Land bought
measure-land-how = In tiles. The card is under Roads.
measure-closures = Raided buildings
measure-closures-how = Each time that raiders close a shop, gym or inn. A den that is hunted doesn't raid.
measure-rank = Stars
measure-rank-how = Each is earned by its checklist. Click to see them all.
lesson-next = Next
lesson-paused = Unpause to go on
lesson-skip = Skip the lessons
begin = Begin
carry-on = Carry on
review = The review of year { $year }
review-income = Takings and tax
review-spent = Spent
review-prizes = The magistrate's prizes
review-for-residents = For your residents
review-for-fame = For the fame gained
ending-won = You have won!
ending-lost = The scenario is lost
ending-time = Time taken
ending-best = Your best time
ending-keep-playing = Keep playing
ending-next = Another scenario
outcome-won = Every goal is met
outcome-out-of-time = Time has run out
outcome-lost = { $what } reached { $count }

## The town hall

hall = Town hall
hall-goods = Goods
hall-perks = Perks
hall-buildings = Buildings
hall-accounts = Accounts
hall-charts = Charts
hall-combos = Combos
hall-festivals = Festivals
hall-ranks = Goals
buildings-none = There is no shop, gym or inn yet.
column-profit = Profit
column-profit-tip = Takings less upkeep, in a day
column-revenue = Takings
column-revenue-tip = In its last whole day, or since then if that is more
column-upkeep = Upkeep
column-upkeep-tip = What it costs each day
column-full = Full
column-full-tip = Visits lost in a day because it was full. A level or a second one makes room
column-too-expensive = Can't pay
column-too-expensive-tip = Visits lost in a day because its price was more than people had
column-deterred = Put off
column-deterred-tip = The share of customers put off by a price that outruns the fame
accounts-last-day = The last 24 hours
accounts-ever = Since the start
accounts-net = In all
account-takings = Shops, gyms and inns
account-tax = Tax
account-grants = Prizes, relief and decisions
account-building = Building, less refunds
account-upgrades = Levels
account-land = Land
account-upkeep = Upkeep
account-festivals = Festivals
account-bounties = Bounties
account-gifts = Gifts
chart-income = Income a day
chart-popularity = Popularity (fame)
combos-count = { $here } found in this town, and { $known } of { $all } in all your towns. A member gets the bonus while all the others are in its range.
combos-members = { $names }, within { $range }
festivals-how = Each can be held once a year, and one at a time. They pay when your shops have room for the crowd.
festivals-gold = You have { $amount } G.
festival-hold = Hold it: { $amount } G
festival-ends-in = On for { $seconds } s more
festival-does = For { $seconds } s: visitors +{ $visitors }%, happiness +{ $happiness }

## Overlays

overlay-needs-a-card = Take a decoration, to see where it would add most
overlay-needs-zoom = Zoom in, to see where it would add most
overlay-price = Price
overlay-price-about = What decorations add to prices
overlay-fame = Fame
overlay-fame-about = What decorations add to fame
overlay-income = Income
overlay-income-about = Takings in a day
overlay-footfall = Footfall
overlay-footfall-about = Walks since you switched this on
overlay-unreachable = Cut off
overlay-unreachable-about = Places that nobody can get to
overlay-best_tiles = Best tiles
overlay-best_tiles-about = What the card in hand would add

## Goods, perks and incidents

goods-amount = { $amount } { $good }
goods-missing = Stopped: not enough { $good }
goods-full = Stopped: no room for more { $good }
goods-sources = Comes from
goods-uses = Used by
goods-none = Nothing
goods-shortage = Not enough for { $names }
goods-per-visit = { $name } ({ $count } built): { $amount } a visit
goods-per-batch = { $name } ({ $count } built): { $amount } every { $seconds } s
goods-per-monster = { $name }: { $amount } when defeated
facility-consumes = Each visit uses { $goods }
facility-produces = Makes { $goods } every { $seconds } s
facility-inputs = Each batch uses { $goods }
facility-out-of-stock = Closed: not enough { $good }
candidate-out-of-stock = sold out
counter-good = { $good } in stock
refused-goods = Needs { $amount } more { $good }
refused-not-pending = That decision is not open
mark-choice = Made a decision
perk-permanent = Permanent
effect-perk = { $name }, permanently ({ $modifiers })
effect-perk-timed = { $name } for { $seconds } s ({ $modifiers })
effect-visitor = A visitor comes: { $name }
effect-monster = A monster appears: { $name }
effect-threat = Threat of every den { $amount }
effect-unlock = Unlocks { $name }
incident-timeout = “{ $choice }” is chosen in { $seconds } s{ $more ->
    [0] { "" }
   *[other] { " " }· { $more } more waiting
}
news-incident = { $name }: { $choice }
news-perk-ended = { $name } has ended
