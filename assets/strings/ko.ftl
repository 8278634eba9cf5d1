# Korean. The keys are those of en.ftl, followed by the shipped content's names and texts.
# Sentences are in 해요체, and buttons and labels are nouns.
# No particle that depends on the sound before it (이/가, 을/를, 은/는, 와/과, 으로/로) follows an inserted name or number.

language = 한국어
language-in-english = Korean

gold = { $amount } G
demolished-facility = 사라진 건물

ability-str = 힘
ability-spd = 민첩

## A facility's numbers, by their field in the config

stat-price = 가격
stat-fame = 명성
stat-fee = 이용료
stat-gain = 회당 { $ability }
stat-ceiling = { $ability } 한도
stat-hp_cost = 체력 소모
stat-recovery = 회당 체력 회복
stat-range = 범위
stat-max_stack = 최대 중첩

stat-falloff = 칸당 감소
modifier-stat-gain = 훈련 효과
facility-open = 영업 시간
facility-opens-at = { $time }에 문을 열어요
candidate-closed = 영업 전
modifier-scoped = { $change }: { $scope }
modifier-per = { $counter }마다
modifier-per-limited = { $counter }마다 (최대 { $limit })
modifier-only = { $tags } 전용
modifier-each-point = { $buff } 1점마다: { $effect }
condition-present = { $counter } 있을 때
condition-at-least = { $counter } { $min } 이상
condition-at-most = { $counter } { $max } 이하
condition-between = { $counter } { $min }~{ $max }
condition-season = { $season }에
condition-day = 낮에
condition-night = 밤에
condition-not = ({ $condition }) 제외
condition-or = { $first } 또는 { $second }
counter-within = { $range }칸 안의 { $subject }
counter-tag = { $tag } 건물
counter-buff = 이곳의 { $buff }
counter-measure = 마을 { $measure }
counter-grass = 풀밭
counter-road = 길
counter-water = 물
counter-bridge = 다리
counter-rock = 바위
counter-forest = 숲
counter-wilds = 들판
counter-open = 빈 땅
overlay-buff-about = { $count ->
    [0] 장식이 더해 주는 양
   *[other] 1점마다: { $effects }
}

## Why a command was refused

refused-off-map = 지도 밖이에요
refused-terrain = { $terrain ->
    [road] 길이 나 있어요
    [bridge] 다리가 놓여 있어요
    [water] 물이 막고 있어요
    [forest] 숲이 막고 있어요
    [wilds] 야생 지대에는 지을 수 없어요
    [meadow] 먼저 길 탭에서 이 땅을 사세요
    [lair] 소굴이 막고 있어요
   *[rock] 바위가 막고 있어요
}
refused-occupied = 이미 { $name } 자리예요
refused-gate = 마을 입구는 비워 둬야 해요
refused-cannot-afford = { $short } G 모자라요
refused-not-offered = 이제는 지을 수 없어요
refused-locked = { $stars ->
    [1] 첫 별을 받으면 열려요
   *[other] 별 { $stars }개에 열려요
}
refused-top-level = 이미 최고 레벨이에요
refused-needs-visits = 방문이 { $more }회 더 필요해요
refused-not-for-sale = 여기에는 살 수 있는 땅이 없어요
refused-festival-is-on = 다른 축제가 열리고 있어요
refused-held-this-year = 올해는 이미 열었어요
refused-out-of-season = { $season }에만 열 수 있어요
refused-nothing-there = 그곳에는 건물이 없어요
refused-no-road = 그곳에는 길이 없어요
refused-already-there = 이미 그 자리에 있어요
refused-nothing-to-undo = 실행 취소할 일이 없어요
refused-too-late = 실행 취소하기에는 너무 늦었어요
refused-has-earned = { $name }에서 이미 매출이 나서 실행 취소할 수 없어요
refused-nothing-to-redo = 다시 실행할 일이 없어요
refused-in-the-past = 먼저 여기서부터 이어 하거나 현재로 돌아가세요

## Numbers and times

out-of = { $taken } / { $all }
percent = { $percent }%
times-percent = × { $percent }%
seconds = { $seconds }초
day = { $day }일차
moment = { $day }일차 · { $time }
and-more = 외 { $count }개

## Actions, as buttons and in the sheet of controls

with-key = { $name } ({ $key })
action-undo = 실행 취소
action-redo = 다시 실행
action-pause = 일시 정지
action-speed-normal = 보통 속도
action-speed-fast = 2배속
action-speed-fastest = 4배속
action-turn = 회전
action-move = 이동
action-demolish = 철거
action-lay-road = 길 놓기
action-zoom-in = 확대
action-zoom-out = 축소
action-rewind = 되감기
action-quick-save = 빠른 저장
action-quick-load = 빠른 불러오기
action-help = 조작법
action-pan-up = 위쪽 보기
action-pan-left = 왼쪽 보기
action-pan-down = 아래쪽 보기
action-pan-right = 오른쪽 보기
action-buy-land = 땅 사기
action-pipette = 가리킨 것 복사
action-upgrade = 레벨 올리기
action-rename = 이름 바꾸기
action-ledger = 장부
action-combos = 콤보 도감
action-festivals = 축제
action-overlays = 정보 지도
action-best-tiles = 명당
action-minimap = 미니맵
action-full-screen = 전체 화면
action-screenshot = 스크린샷
action-close = 닫기
help-pan = 둘러보기
help-pan-how = 드래그
help-zoom = 커서 위치로 확대·축소
help-zoom-how = 휠
help-select = 건물이나 사람 살펴보기
help-select-how = 클릭
help-put-down = 도구 내려놓기
help-put-down-how = 우클릭
help-swap = 두 건물 맞바꾸기
help-swap-how = 다른 건물 위로 이동
help-back = 내려놓기, 닫기, 메뉴 열기
help-back-how = Esc
help-rebind = 초록색 키를 클릭하면 바꿀 수 있어요.
help-press-a-key = 키를 누르세요…
help-reset = 기본 키

## The top bar

menu = 메뉴
top-people = 인구
top-people-tip = 지금 마을에 { $all }명이 있고, 그중 { $residents }명이 주민이에요
top-slowed = 마을이 너무 커서 { $speed }배속으로 진행해요
top-gold-tip = 지난 24시간의 매출과 세금은 { $income } G예요. 클릭하면 회계를 볼 수 있어요
top-clock-tip =
    { $town }, { $day }일차. 하루는 { $seconds }초, 한 계절은 { $days }일이에요.
    하루가 끝날 때마다 자동으로 저장해요
top-fame-tip =
    모든 건물의 명성을 더한 값이에요. 방문객이 1분에 { $visitors }명 와요.
    기본 { $base }명에, 명성 { $each }마다 한 명씩 늘어요
top-fame-tip-festival = { $name } 덕분에 { $percent }% 더 와요
top-fame-tip-no-gate = 모든 건물의 명성을 더한 값이에요. 이 마을에는 방문객이 오지 않아요

## Building

tab-sell = 가게
tab-gym = 훈련
tab-deco = 장식
tab-etc = 집
tab-roads = 길
card-road = 길
card-road-tip = 드래그해서 길을 놓아요. 길에서는 두 배 빨리 걸어요. 물 위에는 다리가 놓이고, 한 칸에 { $bridge } G예요.
card-lift = 길 걷어내기
card-lift-tip = 드래그해서 길과 다리를 걷어내요. 무료예요.
card-land = 땅 사기
card-land-tip = 들판을 { $side }×{ $side }칸씩 사요. 표시된 값은 한 칸 값이고, 살수록 올라요.
card-copies = 지은 것 하나당 (현재 { $count }개)
hint-swap = 서로 맞바꾸기
hint-land = { $tiles }칸, 한 칸에 { $each } G
hint-copies = 이미 { $count }개가 있어 { $amount } G 더 붙었어요
hint-cuts-off = 건물 { $count }채에 아무도 갈 수 없게 돼요
hint-upkeep = 하루 유지비 { $amount } G
hint-combo = 콤보: { $name }
hint-new-combo = 새 콤보예요!
hint-near-combo = { $lacking }만 더하면 { $name } 완성
hint-near-new-combo = 이웃이 하나만 더 있으면 되는 콤보:
preview-outruns = 명성에 비해 비싸요
no-effect-not-now = 지금은 효과 없음
floating-upkeep = 유지비 −{ $amount }
demolish-homes = 집 { $count }채가 헐려요. 집을 잃는 사람은 { $people }명이에요.
demolish-levelled = 건물 { $count }채가 올린 레벨과 함께 사라져요.
rename-blank = 비워 두면 원래 이름을 써요.
hint-refund = { $amount } G 환불
hint-pick-up = 옮길 건물을 클릭하세요
preview-change = { $stat } { $from } → { $to }
no-effect-takes-none = 효과 없음
no-effect-not-served = 다른 업종
no-effect-stack-full = 이미 최대 중첩
no-effect-already = 변화 없음
no-effect-at-zero = 0 그대로
floating-change = { $stat } { $by }
floating-too-expensive = 너무 비싸요!

## A facility in the inspector

facility-visits = 방문 수
facility-earned = 누적 매출
facility-revenue = 하루 매출
stat-upkeep = 하루 유지비
facility-another = 추가 건설비
facility-lost-full = 하루에 놓친 손님: 만석
facility-lost-too-expensive = 하루에 놓친 손님: 돈 부족
facility-level-in = Lv { $level }까지 방문 { $more }회
facility-upgrade = 레벨 { $level } 구입: { $amount } G
facility-aura = { $range }칸 안의 이웃에게
facility-cut-off = 아무도 올 수 없어요. 어느 한쪽이라도 길을 터 주세요.
name-and-level = { $name } Lv { $level }
modifier-level = 레벨 { $level }
modifier-when = { $name } ({ $when })
facility-taken = 이용 인원
facility-residents = 주민
facility-paid = 건설비
facility-places = 정원
stat-use_time = 이용 시간
facility-tags = 업종: { $tags }
facility-only = 적용 업종
facility-base = 기본
facility-now = 현재 { $stat }
facility-after = 클릭하면
facility-who = 이용자
facility-deterred = 명성에 비해 비싸서 손님의 { $percent }%가 발길을 돌려요. 적정 가격은 { $fair } G예요.
facility-retired = 설정 파일에서 빠진 건물이에요. 전처럼 쓸 수 있지만 더 지을 수는 없어요.
facility-cramped = 여기는 바뀐 크기가 들어갈 자리가 없어요. 옮기면 새 크기가 돼요.
modifier-not-served = 다른 업종
modifier-stack-full = 중첩 초과
who-inside = 이용 중
who-coming = 오는 중
who-out = 외출 중
origin-file =
    { $field } 값을 정한 곳:
    { $place }
origin-default = { $field } 값은 정한 곳이 없어 기본값을 써요
origin-saved = { $field } 값은 저장된 마을에서 가져왔어요

## A person in the inspector

person-resident = 주민
person-visitor = 방문객
person-purse = 소지금
person-hp = 체력
person-errands = 마친 볼일
person-home = 집
person-weighs = 이제 어디로?
person-weighed = 고민한 곳
person-nothing-near = 가까이에 원하는 곳이 없어요
person-recent = 최근 일
doing-stuck = 사방이 막혀 길이 나기를 기다려요.
doing-walking = { $name }에 가고 있어요.
doing-visiting = { $name }에 있어요.
doing-resting = 집에서 쉬고 있어요.
doing-homeless = 집이 없어 밖에서 기다려요.
doing-deciding = 어디로 갈지 고민하고 있어요.
doing-going-home = { $why ->
    [done] 쉬러 집에 가요.
   *[nothing] 갈 만한 곳이 없어 집에 가요.
}
doing-leaving = { $why ->
    [done] 볼일을 다 마치고 마을을 떠나요.
   *[nothing] 갈 만한 곳이 없어 마을을 떠나요.
}
candidate-chosen = ✓ { $chance }
candidate-just-left = 방금 들름
candidate-too-expensive = 비쌈
candidate-full = 만석
reason-fame = 명성 { $fame } + 기본 { $base }
reason-price = 가격 { $price } (적정 { $fair })
reason-walk = 거리 { $cost } (길 1, 풀밭 2)
deed-came-home = 집에 돌아왔어요
deed-visited = { $paid ->
    [0] { $name }에 들렀어요
   *[other] { $name }에서 { $paid } G 썼어요
}
deed-turned-away = { $name }에서 돈이 모자랐어요
deed-trained = { $ability } { $gain } 올랐어요
deed-stuck = 길을 찾지 못했어요
deed-home-lost = 집을 잃었어요
deed-home-taken = { $name }에 이사 왔어요

## The menu

menu-resume = 계속하기
menu-saves = 저장·불러오기
menu-mods = 모드
menu-title = 처음 화면
menu-quit = 저장 후 종료
quit = 종료
show-me = 보러 가기
continue-passed-over = 최근 저장 파일을 열 수 없어 그 전 것을 열었어요. { $reason }
opening = 마을을 준비하고 있어요…
warming-up = 모두 길을 익히고 있어요…
play = 플레이
title-motto = 셈이 딱딱 맞는 우리 마을
title-continue = 이어 하기
title-tutorial = 게임 배우기
title-scenarios = 시나리오
title-sandbox = 샌드박스
title-metropolis = 대도시
title-load = 불러오기
scenario-free-play = 미리 꾸며 둔 마을이에요. 목표는 없고, 모든 것이 열려 있어요.
sandbox-size = 한 변의 칸 수
sandbox-seed = 시드
sandbox-shuffle = 섞기
difficulty-peaceful = 평화
difficulty-easy = 쉬움
difficulty-normal = 보통
difficulty-hard = 어려움
brief-sandbox-peaceful = 골드는 끝없고, 모든 것이 열려 있고, 습격도 없어요.
brief-sandbox-easy = 금고는 넉넉하고, 땅은 공짜고, 소굴은 늦잠을 자요.
brief-sandbox-normal = 땅을 사서 넓히고, 별을 모아 보세요.
brief-sandbox-hard = 방문객은 적고, 땅은 비싸고, 소굴은 일찍 깨요. 건물을 옮길 때도 골드가 들어요.
metropolis-about = 이만큼의 사람이 사는 완성된 도시예요. 저마다 소지금과 욕구와 집이 있고, 여느 마을처럼 건물을 지을 수 있어요. 100만 명이면 메모리가 5 GB 이상 필요해요.

## Settings

menu-settings = 설정
setting-language = 언어
setting-no-font = 이 컴퓨터에는 { $language } 글꼴이 없어요. Noto Sans CJK처럼 그 글자가 든 글꼴을 설치하고 게임을 다시 시작하세요.
setting-music = 음악
setting-effects = 효과음
setting-ui-scale = 패널 크기
setting-no-room = 이 창에는 { $percent }%까지만 들어가요. 더 키우려면 창을 넓히세요.
setting-less-motion = 움직임 줄이기
setting-wheel-pans = 스크롤로 둘러보기 (터치패드)
screenshot-saved = 저장했어요: { $file }
screenshot-failed = 스크린샷을 저장하지 못했어요: { $cause }

## Config and mods

config-reloaded = 설정 파일을 다시 불러왔어요
config-broken = 설정 파일에 오류가 있어요. 고칠 때까지 마지막 정상 설정으로 진행해요.
config-new-card = { $more ->
    [0] 새 건물: { $name }
   *[other] 새 건물: { $name } 외 { $more }개
}
config-build-it = 짓기
config-cramped = { $more ->
    [0] { $name }: 자리가 모자라 옮길 때까지 예전 크기로 남아요
   *[other] { $name } 외 { $more }개: 자리가 모자라 옮길 때까지 예전 크기로 남아요
}
cannot-open = 열 수 없어요
start-fix = 파일을 고쳐서 저장하면 마을이 저절로 열려요.
mods-directory = 모드를 추가하려면 모드 폴더를 { $directory }에 복사하거나 “maeul init”을 실행하세요. 이름순으로 뒤에 오는 것이 우선해요.
mods-named = 내 모드 대신 --config로 지정한 폴더예요. 뒤에 오는 것이 우선해요.
mods-overlaps = 여러 모드가 정한 값
mod-on = 켬
mod-off = 끔
mod-play = { $name } 플레이
overlap-wins = { $value } 적용 ({ $place })
overlap-loses = { $value } 가려짐 ({ $place })
settings-not-saved = 설정을 저장하지 못했어요: { $cause }
settings-damaged = 파일에 읽을 수 없는 부분이 있어 빼고 진행해요. { $reason }

## Saves

save = 저장
save-none = 아직 저장한 마을이 없어요. 하루가 끝날 때마다 자동으로 저장해요.
save-listing = 저장 파일을 읽는 중…
save-load = 불러오기
save-delete = 삭제
save-overwrite = 덮어쓰기
save-keep = 그대로 두기
save-sure = 정말 할까요?
save-ask-overwrite = “{ $title }” 저장 파일이 이미 있어요. 덮어쓸까요?
save-ask-delete = “{ $title }” 저장 파일을 삭제할까요? 되돌릴 수 없어요.
save-auto = 자동 저장
save-quick = 빠른 저장
save-all-autosaves = 이전 자동 저장
save-summary = { $town } · { $day }일차 · { $gold } G · { $people }명
save-done = “{ $title }” 이름으로 저장했어요
save-quick-done = 빠른 저장을 했어요
save-without-history = 마을은 온전하지만 이전 시점으로는 되감을 수 없어요: { $reason }
save-no-quick = 이 마을에는 아직 빠른 저장이 없어요
save-failed = { $directory }에 마을을 저장하지 못했어요: { $cause }. 이전 저장 파일은 무사해요.
save-not-deleted = 삭제하지 못했어요: { $cause }
save-before-rewind = 되감기 전의 { $town }
leave-not-saved = 저장 안 됨
leave-anyway = 버리고 나가기
leave-retry = 다시 시도
leave-close-again = 창을 다시 닫으면 한 번 더 시도한 뒤 종료해요.
leave-stay = 머무르기
crash = Maeul에 문제가 생겼어요
crash-replay =
    저장 파일은 무사해요. 아래 파일로 문제가 생기기까지의 게임을 재현할 수 있으니, 제보할 때 함께 보내 주세요.
    { $file }
crash-no-town = 열려 있던 마을이 없어서 잃은 것은 없어요.

## Rewinding

rewind-how = 선을 따라 드래그하면 마을의 지난 모습이 보여요
rewind-showing = { $moment }의 마을이에요
rewind-seeking = 재생 중… { $percent }%
rewind-diverged = 이 구간은 다른 규칙으로 진행해서 그때 그대로 보여 줄 수 없어요
rewind-segment-older = 어두운 구간은 다른 버전의 게임에서 진행했어요
rewind-segment-diverged = 빨간 구간은 지금의 규칙으로 재생할 수 없어요. 시작 시점과 명령은 남아 있어요
rewind-play-on = 여기서부터 이어 하기
rewind-play-on-tip = 현재 마을은 저장 파일로 남겨 둬요
rewind-cancel = 현재로 돌아가기
rewind-older-tip = 선이 시작되기 전의 자동 저장이에요
undo-offer = 그 직전으로 마을을 되감을 수는 있어요.
undo-offer-button = 그때로 되감기
mark-tip = { $moment }: { $what }. 클릭하면 그 직전으로 가요
mark-built = { $name } 건설
mark-moved = { $name } 이동
mark-turned = { $name } 회전
mark-demolished = { $name } 철거
mark-road = 길 놓기
mark-lifted = 길 걷어내기
mark-undone = 실행 취소
mark-reseeded = 난수 시드 변경
mark-config = 설정 파일 변경

## People's lives

armor = 방어력
level = Lv { $level }
class-and-level = { $class }, Lv { $level }
slot-weapon = 무기
slot-armor = 방어구
slot-charm = 장신구
person-xp = 레벨 { $level }까지
person-thoughts = 생각
person-needs = 욕구
person-happiness = 행복
person-tax = 하루에 세금 { $tax } G를 내요. 행복할수록 더 내요.
person-would-settle = 떠날 때 행복이 { $from } 이상이면 빈집에 정착해요.
person-will-leave = 불만이 커요. 행복이 { $below }까지 돌아오지 않으면 { $day }일차에 떠나요.
person-will-stay = 불만이 풀렸어요. 행복이 { $below } 이상이면 계속 살아요.
person-request = “{ $request }” ({ $day }일차까지)
person-for-need = { $heading } ({ $need })
happiness-home = 집의 명성 { $fame }
happiness-homeless = 집 없음
action-follow = 따라가기
give-gold = { $amount } G 선물
give-treasure = { $name } 선물
facility-serves = 채우는 욕구
facility-wares = 판매 장비
facility-closed = 습격을 받아 { $seconds }초 뒤에야 다시 열어요.
facility-home-fame = 집의 명성
candidate-nothing-to-gain = 시시함
reason-taste = 취향에 맞음
doing-hunting = { $name } 사냥에 나섰어요.
doing-mustering = { $name }에 맞설 동료를 기다려요.
doing-fighting = { $name }에 맞서 싸우고 있어요.
doing-fainted = 기절했어요.
doing-helped-home = 부축을 받으며 집에 가요.
deed-bought = { $paid } G에 { $name } 샀어요
deed-looted = 싸움에서 이겨 { $amount } G 얻었어요
deed-level = 레벨 { $level }에 올랐어요
deed-fainted = 기절했어요
deed-tax = 세금 { $paid } G 냈어요

thought-too-expensive = { $name }, 너무 비싸요
thought-full = { $name }에 자리가 없어요
thought-outgrown = { $name }, 이젠 시시해요
thought-loved-it = { $name }, 참 좋았어요
thought-too-far = { $name } 때문에 가기엔 너무 멀어요
thought-no-way = { $name } 찾아갈 길이 없어요
thought-wish = 이 마을엔 { $name } 시설이 없어요
thought-new-gear = 새 { $name } 장만했어요!
thought-too-strong = { $name }, 제겐 너무 강해요
thought-nobody-came = { $name } 잡으러 아무도 안 왔어요
thought-fainted = { $name }에게 지고 말았어요
thought-no-way-to-hunt = { $name }에 갈 길이 없어요
thought-gift = 저한테 주는 선물이에요?
thought-request-met = 제 부탁을 들어줬어요!
thought-request-ignored = 아무도 제 부탁을 안 들어줘요
request-visit = 집 근처에 { $name } 하나 있으면 좋겠어요
request-prettier = 명성 { $fame }쯤 되는 예쁜 집에 살고 싶어요

action-census = 사람들과 소원
census-voices = 소원
census-roster = 명부
census-search = 이름이나 직업으로 검색
census-asking = 물어보는 중…
census-first = { $all }명 중 처음 { $shown }명이에요. 나머지는 검색으로 찾으세요.
census-content = 불만 있는 사람이 아무도 없어요.
census-too-expensive = 비싸다는 건 소지금이 모자란다는 뜻이에요. 훈련과 장비로 더 큰 사냥감을 잡게 하고, 싼 가게도 지어 주세요.
by-name = 이름
by-level = 레벨
by-gold = 소지금
by-happiness = 불만순

## Monsters and dens

role-ordinary = 소굴
role-boss = 우두머리
role-keeper = 수호자
role-raider = 습격대
monster-loot = 전리품
monster-party = 뒤쫓는 사람
odds-party = 정예 주민
odds-win = 정예 { $count }명의 승률
odds-nobody-dares = 너무 위험해서 현상금을 걸어도 나서지 않아요. 훈련장과 장비가 도움이 돼요.
bounty-post = 현상금 걸기: { $amount } G
bounty-delve = 토벌대 보내기: { $amount } G
bounty-posted = 현상금 { $amount } G가 승자를 기다려요.
den-mood = 상태
den-asleep = 잠듦
den-awake = 깨어 있음
den-stirring = 습격 직전
den-outside = 몬스터
den-next-monster = 다음 출현까지
den-starts-in = 시작까지
den-threat = 위협
den-threat-how = 몬스터를 내버려 두면 차올라요. 가득 차면 습격해 와요.
den-boss-out = 출현 중
den-boss-in = { $count ->
    [0] 곧 출현
   *[other] { $count }승 뒤 출현
}
den-treasure = 보물
habit-strikes = 한 턴에 { $amount }번 공격해요.
habit-opens = 싸움이 시작되면 한 턴을 먼저 얻어요.
habit-pierces = 방어력을 무시해요.
habit-sweeps = 일행 모두를 공격해요.
habit-guards = 일행 대신 공격을 받아요.
habit-charges = { $amount }턴마다 { $charge }% 더 세게 때려요.
habit-rage = 체력이 { $below }% 아래면 { $amount }% 더 세게 때려요.
habit-regen = 턴마다 체력을 { $amount } 회복해요.
habit-heals = 턴마다 일행의 체력을 { $amount } 회복시켜요.
habit-drain = 입힌 피해의 { $amount }%만큼 회복해요.
habit-thorns = 자기를 때린 상대에게 { $amount }의 피해를 줘요.
habit-steals = 때릴 때마다 { $amount } G를 훔쳐요.
floating-miss = 빗나감
floating-level = 레벨 { $level }!
floating-closed = 휴업!
floating-reopened = 영업 재개
refused-gone = 이제 그곳에 없어요
refused-already-posted = 이미 현상금이 걸려 있어요
refused-den-quiet = 지금은 안에 싸울 상대가 없어요
refused-cannot-use = 여기서는 쓸 수 없어요
mark-bounty = 현상금 걸기
mark-gift = 선물 주기
mark-upgraded = { $name } 레벨 올리기
mark-land = 땅 사기
mark-renamed = 이름 바꾸기
mark-festival = 축제 열기
mark-lesson = 안내 완료

## Notices

news-settled = { $name } 님이 마을에 정착했어요
news-request = { $name }: “{ $request }”
news-unhappy = { $name } 님이 불만이 커서 떠날까 고민해요
news-moved-away = { $name } 님이 이사를 가요
news-boss = { $name } 출현!
news-boss-beaten = { $name } 처치 성공!
news-cleared = { $den } 토벌을 마쳤어요
news-treasure = { $den }에서 { $name } 발견! 모험가나 장비 가게를 골라 선물하세요
news-raid-warned = 사냥하지 않으면 { $seconds }초 뒤 { $den }에서 습격해 와요
news-raid = { $den }에서 몬스터 { $count }마리가 습격해 와요
news-bounty-lapsed = 현상금을 탄 사람이 없어 { $amount } G를 돌려받았어요
news-combo = 새 콤보: { $name }! { $buffs }
news-season = 어느덧 { $season }이에요
news-festival = { $name } 시작!
news-relief = 사또가 { $amount } G를 보내고 하루 유지비를 면제해 줬어요. 매출보다 유지비가 큰 곳은 없나요?

## The calendar

date = { $year }년차 { $season }
when-spring = 봄
when-summer = 여름
when-autumn = 가을
when-winter = 겨울
when-night = 밤

## Goals and ranks

rank-none = 빈터
rank-earned = 새 별을 받았어요!
rank-prize = 사또가 { $amount } G를 보냈어요. 새로 열린 것:
ranks-none = 이 마을에는 목표도 등급도 없고, 모든 것이 열려 있어요.
unlock-visitors = { $name } 방문객
unlock-festival = { $name } 개최
goals-next = 다음: { $rank }
goals-to-win = 승리 조건
goals-to-win-by = 승리 조건 ({ $year }년차 말까지)
goals-to-lose = 패배 조건
goal-build = { $name } 짓기
goal-beat = { $name } 처치
measure-gold = 골드
measure-gold-how = 금고에 있는 돈이에요.
measure-income = 수입
measure-income-how = 지난 24시간의 매출과 세금이에요. 명성이 높으면 방문객이 늘고, 가격이 높으면 한 명에게서 더 벌어요. 장부에 돈이 모자란 손님이 많다면 집과 축제, 명성으로 사람을 더 모으세요.
measure-fame = 명성
measure-fame-how = 모든 가게와 훈련장의 명성을 더한 값이에요. 장식은 여러 곳에 닿는 자리에 놓으세요.
measure-residents = 주민
measure-residents-how = 행복한 모험가는 빈집이 있으면 정착해요. 집을 하나 비워 두고 소원을 들어주세요.
measure-visits = 방문 수
measure-visits-how = 가게와 훈련장에 손님이 다녀간 횟수예요.
measure-built = 건물
measure-built-how = 지금 서 있는 건물의 수예요.
measure-upgrades = 올린 레벨
measure-upgrades-how = 방문이 충분히 쌓이면 건물에 화살표가 떠요. 클릭해서 레벨을 올리세요.
measure-combos = 콤보
measure-combos-how = 이 마을에서 찾은 콤보예요. 도감에 콤보마다 수수께끼가 있고, 거의 맞추면 커서 옆 쪽지가 귀띔해 줘요.
measure-beaten = 몬스터 처치
measure-beaten-how = 소굴을 클릭하면 우두머리가 언제 나오는지 보고, 수호자에게 토벌대를 보낼 수 있어요. 훈련장과 장비가 승산을 높여요.
measure-dens_cleared = 소굴 토벌
measure-dens_cleared-how = 소굴을 클릭해서 토벌대를 보내세요.
measure-festivals = 축제
measure-festivals-how = 왼쪽 아래의 축제 버튼으로 열 수 있어요.
measure-land = 사들인 땅
measure-land-how = 단위는 칸이에요. 카드는 길 탭에 있어요.
measure-closures = 습격당한 건물
measure-closures-how = 습격으로 가게, 훈련장, 주막이 문을 닫은 횟수예요. 꾸준히 사냥한 소굴은 습격하지 않아요.
measure-rank = 별
measure-rank-how = 목표를 다 채울 때마다 하나씩 받아요. 클릭하면 모두 볼 수 있어요.
lesson-next = 다음
lesson-paused = 일시 정지를 풀면 이어져요
lesson-skip = 안내 건너뛰기
begin = 시작
carry-on = 계속하기
review = { $year }년차 결산
review-income = 매출과 세금
review-spent = 지출
review-prizes = 사또의 상금
review-for-residents = 주민 상금
review-for-fame = 명성 상승 상금
ending-won = 승리했어요!
ending-lost = 아쉽게도 패배했어요
ending-time = 걸린 시간
ending-best = 최고 기록
ending-keep-playing = 계속하기
ending-next = 다른 시나리오
outcome-won = 모든 목표를 이뤘어요
outcome-out-of-time = 시간이 다 됐어요
outcome-lost = { $what }: { $count }에 이르렀어요

## The town hall

hall = 마을 회관
hall-goods = 물자
hall-perks = 특전
hall-buildings = 건물
hall-accounts = 회계
hall-charts = 그래프
hall-combos = 콤보
hall-festivals = 축제
hall-ranks = 목표
buildings-none = 아직 가게도 훈련장도 주막도 없어요.
column-profit = 이익
column-profit-tip = 하루 매출에서 유지비를 뺀 값이에요
column-revenue = 매출
column-revenue-tip = 지난 하루의 매출이에요. 그 뒤의 매출이 더 크면 그 값을 써요
column-upkeep = 유지비
column-upkeep-tip = 날마다 드는 돈이에요
column-full = 만석
column-full-tip = 자리가 없어 하루에 놓친 손님이에요. 레벨을 올리거나 하나 더 지으면 자리가 늘어요
column-too-expensive = 돈 부족
column-too-expensive-tip = 소지금보다 가격이 높아 하루에 놓친 손님이에요
column-deterred = 외면
column-deterred-tip = 명성에 비해 비싸서 발길을 돌린 손님의 비율이에요
accounts-last-day = 지난 24시간
accounts-ever = 처음부터
accounts-net = 합계
account-takings = 가게·훈련장·주막
account-tax = 세금
account-grants = 상금·지원금·사건
account-building = 건설비 (환불 차감)
account-upgrades = 레벨 올리기
account-land = 땅
account-upkeep = 유지비
account-festivals = 축제
account-bounties = 현상금
account-gifts = 선물
chart-income = 하루 수입
chart-popularity = 인기 (명성)
combos-count = 이 마을에서 { $here }개, 모든 마을을 통틀어 { $all }개 중 { $known }개를 찾았어요. 나머지 건물이 모두 범위 안에 있는 건물이 보너스를 받아요.
combos-members = { $names } ({ $range }칸 이내)
festivals-how = 축제는 저마다 한 해에 한 번, 한 번에 하나만 열 수 있어요. 가게에 인파를 받을 자리가 있어야 이익이 나요.
festivals-gold = 지금 { $amount } G가 있어요.
festival-hold = 열기: { $amount } G
festival-ends-in = { $seconds }초 남음
festival-does = { $seconds }초 동안 방문객 +{ $visitors }%, 행복 +{ $happiness }

## Overlays

overlay-needs-a-card = 장식 카드를 들면 명당이 보여요
overlay-needs-zoom = 확대하면 명당이 보여요
overlay-price = 가격
overlay-price-about = 장식이 올려 주는 가격
overlay-fame = 명성
overlay-fame-about = 장식이 올려 주는 명성
overlay-income = 수입
overlay-income-about = 하루 매출
overlay-footfall = 통행량
overlay-footfall-about = 이 지도를 켠 뒤로 오간 발길
overlay-unreachable = 고립
overlay-unreachable-about = 아무도 갈 수 없는 곳
overlay-best_tiles = 명당
overlay-best_tiles-about = 손에 든 카드가 더해 줄 효과

## Shops

name-facility-fruit_stall = 과일 노점
about-fruit_stall = 싸고 빨라요. 사과 한 알쯤은 누구나 사 먹죠.
name-facility-bakery = 빵집
about-bakery = 따끈한 빵을 착한 가격에 팔아요.
name-facility-cafe = 카페
about-cafe = 느긋하게 머무는 곳이에요. 예쁜 자리라면 더 좋고요.
name-facility-weapon_shop = 무기점
about-weapon_shop = 더 좋은 무기를 팔아요. 망치 소리가 옆집까지 울려요.
name-facility-armor_shop = 방어구점
about-armor_shop = 찌그러진 데는 펴 주고, 튼튼한 갑옷도 팔아요.
name-facility-noodle_bar = 국숫집
about-noodle_bar = 여럿이 둘러앉아 한참 머물다 가요.
name-facility-pottery = 옹기점
about-pottery = 나그네라면 항아리 하나쯤 탐내요. 연기 속에서 먹고 싶은 사람은 없지만요.
name-facility-tea_house = 찻집
about-tea_house = 나그네들이 멀리서도 찾아와요. 조용한 곳이 어울려요.
name-facility-puppet_theatre = 탈춤 마당
about-puppet_theatre = 구경꾼이 가득 모이는 탈춤판이에요. 시끌벅적해요.
name-facility-potion_shop = 약방
about-potion_shop = 보약과 부적을 팔아요. 값은 좀 나가요.
name-facility-night_market = 야시장
about-night_market = 주전부리와 노리개를 팔아요. 해가 지면 온 거리에 사람을 불러 모아요.

## Gyms

name-facility-training_yard = 수련 마당
about-training_yard = 새내기가 싼값에 팔 힘을 기르는 곳이에요.
name-facility-yard_corner = 작은 수련터
about-yard_corner = 새내기가 싼값에 팔 힘을 기르는 곳이에요.
name-facility-track = 달리기장
about-track = 발이 빠르면 볼일도 더 보고, 공격도 더 잘 피해요.
name-facility-wrestling_ring = 씨름판
about-wrestling_ring = 여럿이 함께 겨루고, 떠들썩한 구경꾼도 몰려요.
name-facility-archery_range = 활터
about-archery_range = 달리기장이 시시해진 이들이 눈썰미를 길러요.
name-facility-dojo = 도장
about-dojo = 이름난 문파의 호된 가르침을 받아요.

## Homes and resting places

name-facility-thatched_house = 초가집
about-thatched_house = 두 사람이 누울 지붕과 얇은 돗자리가 있어요.
name-facility-cottage = 오두막
about-cottage = 포근한 잠자리가 둘이에요. 금세 다시 사냥에 나서요.
name-facility-hanok = 한옥
about-hanok = 온돌이 뜨끈한 살림집이에요.
name-facility-pavilion = 정자
about-pavilion = 몇 푼이면 그늘에서 낮잠 한숨 잘 수 있어요.
name-facility-inn = 주막
about-inn = 값만 치르면 누구나 묵어 가요.
name-facility-bathhouse = 목욕탕
about-bathhouse = 지친 사람도 심심한 사람도 뜨끈한 물에 오래 몸을 담가요.

## Decorations

name-facility-flower_bed = 꽃밭
about-flower_bed = 이웃에 고운 빛깔을 더해요.
name-facility-oak = 참나무
about-oak = 적은 돈으로 온 거리에 그늘을 드리워요.
name-facility-bench = 벤치
about-bench = 한 잔 들고 앉아 쉴 자리예요.
name-facility-lantern = 등불
about-lantern = 해가 지면 문 앞까지 길을 밝혀요.
name-facility-vegetable_patch = 텃밭
about-vegetable_patch = 싱싱한 음식은 잘 팔리지만, 흙탕은 볼품없어요.
name-facility-well = 우물
about-well = 부엌에도 찻주전자에도 좋은 단물이에요.
name-facility-fountain = 분수
about-fountain = 주변 가게가 값을 더 받을 수 있어요.
name-facility-cherry_tree = 벚나무
about-cherry_tree = 봄이면 이 나무를 보려고 사람들이 찾아와요.
name-facility-maple_tree = 단풍나무
about-maple_tree = 가을에 붉게 물들면 지갑도 열려요.
name-facility-brazier = 화로
about-brazier = 언 손을 녹이며 더 오래 머물고, 더 많이 써요.
name-facility-totem_poles = 장승
about-totem_poles = 모험가들이 믿고 의지하는 마을 지킴이예요.
name-facility-lotus_pond = 연꽃 연못
about-lotus_pond = 사철 고요하고, 여름이면 장관이에요.
name-facility-windmill = 풍차
about-windmill = 근처 부엌마다 밀가루를 대 줘요.
name-facility-stone_pagoda = 석탑
about-stone_pagoda = 조용한 곳과 공예 가게에 기품을 더해요.
name-facility-clock_tower = 시계탑
about-clock_tower = 온 광장의 자랑거리예요.

## Tags

tag-craft = 공예
tag-drink = 음료
tag-food = 음식
tag-gear = 장비
tag-lively = 활기
tag-outdoors = 야외
tag-quiet = 고요
tag-training = 훈련

## Needs

name-buff-envir = 명성
name-buff-price = 가격
name-need-food = 식사
name-need-fun = 놀이
name-need-gear = 장비
name-need-keepsakes = 기념품
name-need-training = 훈련
name-need-rest = 휴식

## Classes

name-class-knight = 기사
name-class-archer = 궁수
name-class-mage = 마법사
name-class-monk = 무도승
name-class-rogue = 도적
name-class-healer = 치유사
name-class-villager = 마을 사람
name-class-traveller = 나그네
name-class-merchant = 상인
name-class-noble = 양반

## Monsters

name-monster-slime = 슬라임
name-monster-mushroom = 독버섯
name-monster-bat = 박쥐
name-monster-boar = 멧돼지
name-monster-wolf = 늑대
name-monster-goblin = 도깨비
name-monster-beetle = 무쇠 풍뎅이
name-monster-wisp = 도깨비불
name-monster-bandit_crow = 산적 까마귀
name-monster-slime_king = 슬라임 왕
name-monster-tiger = 산호랑이
name-monster-imugi = 이무기
name-monster-elder_toadstool = 독버섯 장로
name-monster-dokkaebi_chief = 도깨비 대장
name-monster-shrine_beetle = 사당 풍뎅이

## Dens

name-den-burrow = 이끼 굴
name-den-cave = 해골 동굴
name-den-shrine = 무너진 사당

## Gear

name-gear-wooden_sword = 목검
name-gear-iron_sword = 철검
name-gear-gold_sword = 황금 검
name-gear-short_bow = 단궁
name-gear-long_bow = 장궁
name-gear-oak_staff = 참나무 지팡이
name-gear-crystal_staff = 수정 지팡이
name-gear-leather_armor = 가죽 갑옷
name-gear-iron_armor = 철 갑옷
name-gear-gold_armor = 황금 갑옷
name-gear-lucky_charm = 행운 부적
name-gear-flame_sword = 불꽃 검
name-gear-tiger_hood = 호랑이 두건
name-gear-dragon_pearl = 여의주

## Combos

name-combo-morning_coffee = 아침 커피
riddle-morning_coffee = 빵만 먹으면 목이 메요.
name-combo-orchard = 과수원
riddle-orchard = 사과는 나무 아래, 꽃 사이에서 먹어야 제맛이에요.
name-combo-terrace = 테라스
riddle-terrace = 잔 하나, 앉을 자리 하나, 그리고 활짝 핀 무언가.
name-combo-farm_kitchen = 시골 밥상
riddle-farm_kitchen = 국물에는 푸성귀와 좋은 물이 들어가야죠.
name-combo-smiths_row = 대장간 골목
riddle-smiths_row = 칼을 사면 방패도 갖고 싶어져요.
name-combo-drill_ground = 연무장
riddle-drill_ground = 번쩍 들고, 그다음엔 달려요.
name-combo-home_garden = 우리 집 뜰
riddle-home_garden = 볏짚 지붕에 꽃과 그늘.
name-combo-blossom_tea = 꽃차
riddle-blossom_tea = 찻잔에 꽃잎이 내려앉아요.
name-combo-kiln_yard = 가마터
riddle-kiln_yard = 흙은 물과 불을 만나야 해요.
name-combo-champions = 천하장사
riddle-champions = 씨름꾼이 마을 지킴이에게 절을 올려요.
name-combo-noble_house = 양반댁
riddle-noble_house = 봄과 가을 사이에 선 번듯한 집.
name-combo-mill_bakery = 방앗간 빵집
riddle-mill_bakery = 바람 날개에서 화덕까지.
name-combo-evening_show = 저녁 놀이판
riddle-evening_show = 공연 한 판, 불빛 하나, 그리고 밤참.
name-combo-spa = 온천 휴양지
riddle-spa = 뜨거운 물, 잔잔한 물, 그리고 차 한 잔.
name-combo-apothecary = 약초원
riddle-apothecary = 뜰에서 딴 약초에 솟아나는 물.
name-combo-mountain_school = 산중 도량
riddle-mountain_school = 붉은 잎 아래, 주먹과 활.
name-combo-lantern_fair = 등불 장터
riddle-lantern_fair = 해가 지면 좌판에는 빛과 온기가 필요해요.
name-combo-town_square = 마을 광장
riddle-town_square = 시계 아래 물가에서 만나요.

## Festivals

name-festival-market_day = 장날
name-festival-blossom = 꽃놀이
name-festival-dano = 단오제
name-festival-chuseok = 한가위
name-festival-new_year = 설맞이 등 축제

## Ranks

name-rank-hamlet = 두메
name-rank-village = 마을
name-rank-market_town = 장터 고을
name-rank-county_seat = 읍성
name-rank-royal_town = 도읍

## Scenarios

scenario-tutorial = 첫걸음
brief-tutorial = 5분 만에 마을 꾸리는 법을 배워요.
lesson-tutorial-1 = 어서 오세요, 촌장님! 나그네들이 돈을 들고 마을에 들어오는데 살 것이 없네요. 빵집 카드를 골라 길가에 지어 보세요.
lesson-tutorial-2 = 사람들은 갈 곳을 스스로 정해요. 누가 지나가면 클릭해서 무엇을 원하는지 살펴보세요. 끌어서 둘러볼 수 있어요.
lesson-tutorial-3 = 장식은 주변 가게를 돋보이게 해요. 꽃밭을 빵집 옆에 대 보면 무엇이 바뀌는지 쪽지에 그대로 나와요. 확인했으면 클릭하세요.
lesson-tutorial-4 = 이제 빵집을 클릭해 보세요. 숫자마다 어디서 왔는지 적혀 있어요. 명성이 높을수록 방문객이 늘어요.
lesson-tutorial-5 = 서로 잘 어울리는 이웃도 있어요. 빵집 바로 옆에 카페를 지어 보세요.
lesson-tutorial-6 = 콤보예요! 나머지는 아래쪽 도감에 수수께끼로 적혀 있어요. 그리고 길에서는 두 배 빨리 걸어요. 길 탭에서 길을 골라 다리까지 드래그해 보세요.
lesson-tutorial-7 = 모험가는 강 건너에서 사냥하고, 번 돈을 마을에서 써요. 위쪽에서 속도를 올리고 지켜보세요.
lesson-tutorial-8 = 행복한 방문객은 빈집이 있으면 정착해요. 골드가 모이면 초가집을 지어 보세요.
lesson-tutorial-9 = 다음 목표는 늘 화면 구석에 있어요. 가게와 장식을 늘려 목표를 다 채우고 첫 별을 받아 보세요. 우클릭하면 카드를 내려놓아요.

scenario-plum_valley = 매화골
brief-plum_valley = 네거리 하나, 모험가 넷, 그리고 너른 들판이 있어요. 땅을 사서 마을을 키우고, 주민들을 무장시켜 슬라임 왕에 맞서세요.
scenario-lantern_isles = 등불섬
brief-lantern_isles = 모험가도 오지 않는 먼 곳이라 믿을 것은 방문객뿐이에요. 땅은 좁고, 다리는 비싸고, 밤은 열여섯 시간이나 이어져요.
scenario-tiger_pass = 호랑이 고개
brief-tiger_pass = 이곳 소굴은 잠깐만 내버려 둬도 습격해 오고, 건물을 옮길 때마다 골드가 들어요. 고개가 버려지기 전에 산호랑이를 쓰러뜨릴 모험가들을 길러 내세요.
scenario-frost_springs = 서리 샘골
brief-frost_springs = 한 해의 절반이 겨울이라 아무것도 자라지 않아요. 우연히 올라오는 이는 없지만, 명성이 높으면 부유한 손님이 찾아와요. 이곳을 도읍으로 키우세요.
scenario-starter = 버들내
brief-starter = 미리 꾸며 둔 마을이에요. 목표는 없고, 모든 것이 열려 있어요.

scenario-sandbox-peaceful = 고요한 물가
scenario-sandbox-easy = 양지뜰
scenario-sandbox-normal = 새터 마을
scenario-sandbox-hard = 땅끝 마을

## Goods, perks and incidents

goods-amount = { $good } { $amount }
goods-missing = { $good } 부족으로 멈췄어요
goods-full = { $good } 창고가 가득 차서 멈췄어요
goods-sources = 얻는 곳
goods-uses = 쓰는 곳
goods-none = 없음
goods-shortage = 부족해서 멈춘 곳: { $names }
goods-per-visit = { $name } ({ $count }채): 방문마다 { $amount }
goods-per-batch = { $name } ({ $count }채): { $seconds }초마다 { $amount }
goods-per-monster = { $name }: 물리치면 { $amount }
facility-consumes = 방문마다 사용: { $goods }
facility-produces = { $seconds }초마다 생산: { $goods }
facility-inputs = 생산마다 사용: { $goods }
facility-out-of-stock = { $good } 부족으로 손님을 못 받아요
candidate-out-of-stock = 품절
counter-good = { $good } 재고
refused-goods = { $good } { $amount }개가 더 필요해요
refused-not-pending = 지금은 정할 수 없는 일이에요
mark-choice = 결정을 내림
perk-permanent = 영구
effect-perk = { $name } 영구 적용 ({ $modifiers })
effect-perk-timed = { $seconds }초 동안 { $name } ({ $modifiers })
effect-visitor = 손님이 와요: { $name }
effect-monster = 몬스터가 나타나요: { $name }
effect-threat = 모든 소굴의 위협 { $amount }
effect-unlock = { $name } 해금
incident-timeout = { $seconds }초 뒤 자동 선택: “{ $choice }”{ $more ->
    [0] { "" }
   *[other] { " " }· { $more }건 더 있어요
}
news-incident = { $name }: { $choice }
news-perk-ended = { $name } 효과가 끝났어요
