// The engine's messages. In a key, {} is a blank; {1}, {2} and so on are those blanks in order.

export { polished } from "./particles.js";

/** Each sentence or phrase in src/. */
export const messages = {
  "{} is out of reach; the highest point is at {}": "{1}에는 닿을 수 없습니다. 가장 높은 지점은 {2}입니다",
  "{} is out of reach; at this speed the greatest height is {}":
    "{1}에는 닿을 수 없습니다. 이 속력의 최고 높이는 {2}입니다",
  "{} is out of reach; at this speed the greatest range is {}":
    "{1}에는 닿을 수 없습니다. 이 속력의 최대 도달 거리는 {2}입니다",
  "with the measures that it uses, the formula is nested more than {} deep":
    "사용하는 측정값까지 합치면 수식의 중첩이 {1}단계를 넘습니다",
  "a vector has three numbers, [x, y, z], and this has {}": "벡터는 세 수 [x, y, z]인데 여기에는 {1}개가 있습니다",
  "this is a condition, where a number is needed; write if(condition, 1, 0)":
    "수가 필요한 곳에 조건이 있습니다. if(조건, 1, 0)으로 쓰세요",
  "two vectors are multiplied with dot or cross": "두 벡터는 dot이나 cross로 곱합니다",
  "nothing can be divided by a vector; divide by its norm": "벡터로는 나눌 수 없습니다. 그 norm으로 나누세요",
  "{} cannot be raised to a power that changes": "{1}에는 변하는 지수를 쓸 수 없습니다",
  "{} to {}": "{1}~{2}",
  "{} takes {} argument{}, and has {}": "{1}의 인수는 {2}개여야 하는데 {4}개입니다",
  "a mass": "질량",
  "a length": "길이",
  "a time": "시간",
  "a rate": "시간당 비율",
  "a speed": "속력",
  "an acceleration": "가속도",
  "a momentum": "운동량",
  "a force": "힘",
  "an energy or a torque": "에너지나 돌림힘",
  "a power": "일률",
  "a moment of inertia": "관성 모멘트",
  "a pure number or an angle": "단위 없는 수나 각도",
  "a quantity in {}": "단위가 {1}인 양",
  "expected 1, 2 or 3, which count from the least eigenvalue": "가장 작은 고윳값부터 세어 1, 2, 3 중 하나여야 합니다",
  "{} takes a pure number or an angle, and this is {}; scale it, as in 2 * t":
    "{1}에는 단위 없는 수나 각도가 필요한데 이것은 {2}입니다. 2 * t처럼 계수를 곱하세요",
  "the formula is longer than the limit of {} characters": "수식이 한도인 {1}자보다 깁니다",
  "a number has a decimal point and no comma; write one like 1234.5":
    "여기서 수는 쉼표 없이 소수점으로 씁니다. 1234.5처럼 쓰세요",
  "this {} closes nothing": "이 {1}에는 여는 짝이 없습니다",
  "an operator": "연산자",
  "the formula is nested deeper than the limit of {}": "수식의 중첩이 한도인 {1}단계를 넘습니다",
  "expected {}, but the formula ends": "{1}이(가) 와야 하는데 수식이 끝났습니다",
  "write lbm for a pound of mass, or lbf for one of force": "질량의 파운드는 lbm, 힘의 파운드는 lbf로 쓰세요",
  ' Did you mean "{}"?': ' 혹시 "{1}"인가요?',
  '"{}" is not a unit, and a product is always written, as in {} * {}.{}':
    '"{1}"은(는) 단위가 아닙니다. 곱은 {2} * {3}처럼 꼭 기호로 씁니다.{4}',
  "a unit follows a number, and a product is always written; write * 1 {} or * {}":
    "단위는 수 뒤에 오고, 곱은 꼭 기호로 씁니다. * 1 {1} 또는 * {2}(으)로 쓰세요",
  "a number has no space in it, and a product is always written": "수 안에는 빈칸을 넣지 않고, 곱은 꼭 기호로 씁니다",
  "a product is always written; put * before {}": "곱은 꼭 기호로 씁니다. {1} 앞에 *를 넣으세요",
  "expected {}, but found {}": "{1}이(가) 와야 하는데 {2}이(가) 있습니다",
  "this can be read in two ways; write a decimal before the unit, or else {} / ({})":
    "두 가지로 읽힐 수 있습니다. 단위 앞에 소수를 쓰거나 {1} / ({2})(으)로 쓰세요",
  "expected a word such as x or speed after this point": "이 점 뒤에는 x나 speed 같은 낱말이 와야 합니다",
  "a closing )": "닫는 )",
  "it is empty; expected a number or a formula": "비어 있습니다. 수나 수식이 필요합니다",
  "expected a number or a name, but the formula ends": "수나 이름이 와야 하는데 수식이 끝났습니다",
  "expected a number or a name, but found {}": "수나 이름이 와야 하는데 {1}이(가) 있습니다",
  "a comma or a closing {}": "쉼표나 닫는 {1}",
  "a number": "수",
  "a vector": "벡터",
  "a condition": "조건",
  "; take its .x, .y, .z or norm": ". .x, .y, .z나 norm을 쓰세요",
  "this is {}, where {} is needed{}": "{2}이(가) 필요한데 이것은 {1}입니다{3}",
  "this is {}, where {} is needed": "{2}이(가) 필요한데 이것은 {1}입니다",
  "{} does not go with {}": "{1}와(과) {2}은(는) 함께 쓸 수 없습니다",
  "the dimensions clash: {} and {}": "차원이 맞지 않습니다: {1}, {2}",
  "{} cannot be part of a formula": "{1}은(는) 수식에 쓸 수 없습니다",
  "{} is not a finite number": "{1}은(는) 유한한 수가 아닙니다",
  "this name has no closing quote": "이 이름에는 닫는 따옴표가 없습니다",
  "the curve is not finite, or is too large": "곡선이 유한하지 않거나 너무 큽니다",
  "the curve stays in one place, so it has no length": "곡선이 한곳에 머물러 길이가 없습니다",
  "the curve jumps by {} m; its parts must meet": "곡선이 {1} m만큼 끊어져 있습니다. 각 부분이 이어져야 합니다",
  "the curve turns back on itself in a cusp; end it there": "곡선이 뾰족점에서 되돌아갑니다. 거기서 끝내세요",
  "the curve bends too often or too sharply to follow with the limit of {} pieces":
    "곡선이 너무 자주 또는 급하게 휘어서 한도인 {1}조각으로는 따라갈 수 없습니다",
  "a curve goes through 2 to {} points, or at least 4 if the last is the first, and this has {}":
    "곡선은 점 2~{1}개를 지나고, 끝점이 첫 점과 같으면 4개 이상이어야 하는데 여기에는 {2}개가 있습니다",
  "this point is the same as the one before it": "이 점은 바로 앞의 점과 같습니다",
  "a hull needs at least 4 points, but has {}": "볼록 다면체에는 점이 4개 이상 필요한데 {1}개입니다",
  "a hull takes at most {} points, but has {}": "볼록 다면체의 점은 {1}개까지인데 {2}개입니다",
  "hull point {} is not finite, or is too large": "볼록 다면체의 점 {1}이(가) 유한하지 않거나 너무 큽니다",
  "the hull's points are all in one place, so it has no volume": "볼록 다면체의 점이 모두 한곳에 있어 부피가 없습니다",
  "the hull's points lie on one line, so it has no volume": "볼록 다면체의 점이 한 직선 위에 있어 부피가 없습니다",
  "the hull's points lie in one plane, so it has no volume": "볼록 다면체의 점이 한 평면 위에 있어 부피가 없습니다",
  "the curve of a surface must lie in the x–z plane": "곡면의 곡선은 x–z 평면에 있어야 합니다",
  "the curve crosses the z axis that it is turned about, and its two sides differ; state only one":
    "곡선이 회전축인 z축을 가로지르는데 양쪽이 서로 다릅니다. 한쪽만 적으세요",
  "the curve lies along the z axis that it is turned about, so it makes no surface":
    "곡선이 회전축인 z축 위에 있어 곡면이 생기지 않습니다",
  "the curve crosses itself more than the limit of {} times": "곡선이 자신과 만나는 횟수가 한도인 {1}번을 넘습니다",
  "a curve has either a path, with its from and to, or points":
    "곡선에는 path(from, to와 함께)나 points 중 하나만 있어야 합니다",
  "missing; a path needs the values of s that it runs from and to":
    "빠져 있습니다. path에는 s의 처음 값과 끝 값이 필요합니다",
  "this goes with a path, and not with points": "이것은 points가 아니라 path와 함께 씁니다",
  "{} is also its from, so the curve has no length": "{1}은(는) from과 같아서 곡선에 길이가 없습니다",
  "{} is not a number; write one like 1234.5, with no unit or comma":
    "{1}은(는) 수가 아닙니다. 단위나 쉼표 없이 1234.5처럼 쓰세요",
  "{} is not a number": "{1}은(는) 수가 아닙니다",
  "{} is not a positive whole number that is small enough to count with":
    "{1}은(는) 셀 수 있는 크기의 양의 정수가 아닙니다",
  "{} is not true or false": "{1}은(는) true나 false가 아닙니다",
  "{} is not a string": "{1}은(는) 문자열이 아닙니다",
  "{} is longer than the limit of {} characters": "{1}은(는) 한도인 {2}자보다 깁니다",
  "{} is not a name of 1 to {} bytes": "{1}은(는) 1~{2}바이트의 이름이 아닙니다",
  "{} is not a list of {} numbers, {}": "{1}은(는) 수 {2}개의 목록 {3}이(가) 아닙니다",
  "a flat list needs {} numbers for each item, and this has {} in all":
    "평탄한 목록은 항목마다 숫자가 {1}개 필요한데, 이 목록에는 모두 {2}개가 있습니다",
  "{} has zero length, so it cannot be normalised": "{1}은(는) 길이가 0이어서 정규화할 수 없습니다",
  "[low, high]": "[최소, 최대]",
  "{} is not three rows; state a single number as momentOfInertia":
    "{1}은(는) 세 행이 아닙니다. 수 하나는 momentOfInertia에 적으세요",
  "{} is not three rows": "{1}은(는) 세 행이 아닙니다",
  "{} is not a list": "{1}은(는) 목록이 아닙니다",
  "{} cannot be saved as JSON": "{1}은(는) JSON으로 저장할 수 없습니다",
  "nested more than {} deep": "중첩이 {1}단계를 넘습니다",
  "{} {} are more than the limit of {}": "{2} {1}개는 한도인 {3}개를 넘습니다",
  '{} is not "{}"': '{1}은(는) "{2}"이(가) 아닙니다',
  "this follows from the other fields, and cannot be set": "다른 항목에서 정해지는 값이어서 설정할 수 없습니다",
  "{} (at character {} of {})": "{1} ({3}의 {2}번째 글자)",
  "rad/s or m/s": "rad/s 또는 m/s",
  "N*m or N": "N*m 또는 N",
  "missing; a wheel needs the axis that the string goes anticlockwise about":
    "빠져 있습니다. 바퀴에는 줄이 시계 반대 방향으로 감기는 축이 필요합니다",
  "missing; a stop with an axis is a wheel, and needs a radius":
    "빠져 있습니다. 축이 있는 경유점은 바퀴이므로 반지름이 필요합니다",
  "rad or m": "rad 또는 m",
  "missing; it is required": "빠져 있습니다. 꼭 필요한 항목입니다",
  "a {} joint has no such key; expected one of {}": "{1} 연결에는 그런 키가 없습니다. 쓸 수 있는 키: {2}",
  "a string has from 2 to {} stops, and this has {}": "줄의 경유점은 2~{1}개인데 여기에는 {2}개가 있습니다",
  "{} is not in the order [low, high]": "{1}은(는) [최소, 최대] 순서가 아닙니다",
  "a spring that acts one way has no hold on its ends across its line; expected axial":
    "한쪽으로만 작용하는 용수철은 옆 방향으로 양 끝을 잡지 못합니다. axial이어야 합니다",
  "each of position, velocity and acceleration follows from the others; state only one":
    "위치, 속도, 가속도는 서로에게서 정해집니다. 하나만 적으세요",
  "angularAcceleration follows from angularVelocity; state only one":
    "angularAcceleration은 angularVelocity에서 정해집니다. 하나만 적으세요",
  "an action has exactly one of set, remove, add, impulse and stop; list each by itself":
    "동작에는 set, remove, add, impulse, stop 중 하나만 있어야 합니다. 하나씩 따로 적으세요",
  "this goes only with {}": "이것은 {1}와(과) 함께만 씁니다",
  "missing; it is required with {}": "빠져 있습니다. {1}에 꼭 필요합니다",
  "{} is not a positive number": "{1}은(는) 양수가 아닙니다",
  "{} is not zero or a positive number": "{1}은(는) 0이나 양수가 아닙니다",
  "{} is not a whole number from {} to {}": "{1}은(는) {2}부터 {3}까지의 정수가 아닙니다",
  "{} is not a number from {} to {}": "{1}은(는) {2}부터 {3}까지의 수가 아닙니다",
  "{} groups are more than the limit of {}": "그룹 {1}개는 한도인 {2}개를 넘습니다",
  "{} formulas are more than the limit of {}": "수식 {1}개는 한도인 {2}개를 넘습니다",
  "{} is not an object": "{1}은(는) 객체가 아닙니다",
  "unknown key; {}": "알 수 없는 키입니다. {1}",
  "stated twice; keep one": "두 번 적혀 있습니다. 하나만 남기세요",
  "{} is not one of {}": "{1}은(는) 다음 중 하나가 아닙니다: {2}",
  "{} is unknown; {}": "{1}은(는) 알 수 없습니다. {2}",
  "{} is not a name or an id": "{1}은(는) 이름이나 id가 아닙니다",
  "{} is above staticFriction; expected at most {}": "{1}은(는) 정지 마찰 계수보다 큽니다. {2} 이하여야 합니다",
  "{} is above the radius; expected at most {}": "{1}은(는) 반지름보다 큽니다. {2} 이하여야 합니다",
  '{} is not an object with a "type", one of {}': '{1}은(는) 다음 중 하나를 "type"으로 가진 객체가 아닙니다: {2}',
  "compounds are nested more than {} deep": "복합체의 중첩이 {1}단계를 넘습니다",
  "the list holds nothing solid; expected at least one entry": "목록에 입체가 없습니다. 하나 이상 필요합니다",
  "this row has {} numbers, and the first has {}": "이 행에는 수가 {1}개인데 첫 행에는 {2}개입니다",
  "each entry has {} numbers; expected 3": "항목마다 수가 {1}개입니다. 3개여야 합니다",
  "{} numbers cannot be taken three at a time": "수 {1}개는 세 개씩 묶을 수 없습니다",
  "{} triangles are more than the limit of {}": "삼각형 {1}개는 한도인 {2}개를 넘습니다",
  "missing; without them every three points make one, and there are {} points":
    "없습니다. 없으면 점 세 개마다 삼각형 하나가 되는데 점이 {1}개입니다",
  "{} is not the index of a point; expected a whole number from 0 to {}":
    "{1}은(는) 점의 번호가 아닙니다. 0부터 {2}까지의 정수여야 합니다",
  "{} is not the length of the rows, which is {}": "{1}은(는) 행의 길이인 {2}이(가) 아닙니다",
  "missing; {} heights make no square grid, so state how many are in a row":
    "없습니다. 높이 {1}개로는 정사각 격자가 되지 않으니 한 행의 개수를 적으세요",
  "{} heights in rows of {} make no grid; expected whole rows, and at least 2 by 2":
    "높이 {1}개를 {2}개씩 놓으면 격자가 되지 않습니다. 모든 행이 차 있고 2×2 이상이어야 합니다",
  "a mesh or a heightfield cannot be part of a compound; give it a fixed body of its own":
    "메시나 높이 지도는 복합체의 부분이 될 수 없습니다. 별도의 고정된 물체로 만드세요",
  "a mesh or a heightfield has no inside, so its body must be fixed or have a motion; for one that moves freely, use a hull or a compound of hulls":
    "메시나 높이 지도에는 내부가 없으므로 물체가 고정되어 있거나 motion이 있어야 합니다. 자유롭게 움직이는 물체에는 hull이나 hull의 compound를 쓰세요",
  "{} points and parts are more than the limit of {}": "점과 부분 {1}개는 한도인 {2}개를 넘습니다",
  "a fixed thing never moves; to drive it, put this under motion":
    "고정된 물체는 움직이지 않습니다. 움직이게 하려면 이것을 motion 아래에 적으세요",
  "the rest of this motion already says where it goes; state only one":
    "이 motion의 나머지가 이미 어디로 가는지 정합니다. 하나만 적으세요",
  "only a particle or a body can head for a target": "입자나 강체만 목표를 향해 갈 수 있습니다",
  "{} is a particle, and never rotates": "{1}은(는) 입자여서 회전하지 않습니다",
  "{} is moved by forces; to move it from code, make it fixed or give it an empty motion":
    "{1}은(는) 힘으로 움직입니다. 코드로 움직이려면 fixed로 만들거나 빈 motion을 주세요",
  "{} is listed twice; keep one": "{1}이(가) 두 번 적혀 있습니다. 하나만 남기세요",
  "a motor with a target chooses its own speed; to limit that, state maxSpeed":
    "target이 있는 모터는 속력을 스스로 정합니다. 제한하려면 maxSpeed를 적으세요",
  "missing; maxSpeed is for a motor that goes to a target": "빠졌습니다. maxSpeed는 target으로 가는 모터에만 씁니다",
  "{} is half a turn or more; expected radians, below pi":
    "{1}은(는) 반 바퀴 이상입니다. pi보다 작은 라디안 값이어야 합니다",
  "{} spans over three quarters of a turn; expected radians":
    "{1}의 범위가 4분의 3바퀴를 넘습니다. 라디안 값이어야 합니다",
  "a plane moves only if it has a motion; put this under motion":
    "평면은 motion이 있어야 움직입니다. 이것을 motion 아래에 적으세요",
  "a particle never rotates; expected its position, velocity or acceleration":
    "입자는 회전하지 않습니다. 위치, 속도, 가속도 중 하나를 적으세요",
  "this body has an inertia too; state only one": "이 강체에는 inertia도 있습니다. 하나만 적으세요",
  "{} is not symmetric": "{1}은(는) 대칭이 아닙니다",
  "no body has the principal moments {}; each must be from zero to the sum of the other two":
    "주관성 모멘트가 {1}인 강체는 없습니다. 각각 0 이상이고 나머지 둘의 합 이하여야 합니다",
  'did you mean "{}"? Expected one of {}': '혹시 "{1}"인가요? 쓸 수 있는 것: {2}',
  "a revolved surface goes all the way round, and has no width": "회전면은 한 바퀴를 다 돌므로 너비가 없습니다",
  "{} is not a number, a formula, or a list of three for a vector":
    "{1}은(는) 수도, 수식도, 벡터를 나타내는 세 값의 목록도 아닙니다",
  "the scene's text is {} bytes, more than the limit of {} MB": "장면의 텍스트가 {1}바이트로 한도인 {2} MB를 넘습니다",
  "{}: this is not UTF-8 or UTF-16 text; save the file as UTF-8":
    "{1}: UTF-8이나 UTF-16 텍스트가 아닙니다. 파일을 UTF-8로 저장하세요",
  "the text is empty; expected a scene, which starts with {": "텍스트가 비어 있습니다. {로 시작하는 장면이 필요합니다",
  "{}: expected a scene, which is a JSON object and starts with {, but found {}":
    "{1}: {로 시작하는 JSON 객체인 장면이 와야 하는데 {2}이(가) 있습니다",
  "line {}, column {}": "{1}행 {2}열",
  "the text ends too soon, as if cut short; expected {}": "텍스트가 잘린 듯 일찍 끝납니다. {1}이(가) 와야 합니다",
  '; use straight double quotes (") in place of curly quotes': '. 굽은 따옴표 대신 곧은 큰따옴표(")를 쓰세요',
  '; use double quotes (") in place of single quotes': '. 작은따옴표 대신 큰따옴표(")를 쓰세요',
  "; use the keyboard's hyphen (-) as a minus sign": ". 빼기 기호로는 키보드의 하이픈(-)을 쓰세요",
  "expected {}, but found {} (U+{}){}": "{1}이(가) 와야 하는데 {2}(U+{3})이(가) 있습니다{4}",
  "this comment is never closed with */": "이 주석은 */로 닫히지 않았습니다",
  "nothing after the scene's last }": "장면의 마지막 } 뒤의 끝",
  "a comma or ]": "쉼표나 ]",
  "a comma or }": "쉼표나 }",
  "a key in double quotes (a number takes a decimal point and no comma)":
    "큰따옴표로 묶은 키(수는 쉼표 없이 소수점으로 씁니다)",
  "a key in double quotes": "큰따옴표로 묶은 키",
  "a colon": "쌍점(:)",
  "more than {} values in one object": "한 객체의 값이 {1}개를 넘습니다",
  "a value": "값",
  "{} is not a number, true, false or null; text needs double quotes":
    "{1}은(는) 수, true, false, null이 아닙니다. 글은 큰따옴표로 묶으세요",
  "a closing quote": "닫는 따옴표",
  'this string is not closed on its line with a straight quote (")':
    '이 문자열은 같은 줄에서 곧은 따옴표(")로 닫히지 않았습니다',
  "this is not an escape; write a backslash as \\\\": "올바른 이스케이프가 아닙니다. 역슬래시는 \\\\로 쓰세요",
  "{} is newer than this release, which reads version {}; update kinelab":
    "{1}은(는) 버전 {2}까지 읽는 이 릴리스보다 새것입니다. kinelab을 업데이트하세요",
  "{} is not a format version; expected 1 to {}": "{1}은(는) 형식 버전이 아닙니다. 1~{2}이어야 합니다",
  "missing; it says what to vary, and until when": "빠져 있습니다. 무엇을 어떤 조건까지 바꿀지 적는 항목입니다",
  "there are {} unknowns; expected 1 to the limit of {}": "미지수가 {1}개입니다. 1개부터 한도인 {2}개까지여야 합니다",
  "{} unknowns and {} conditions": "미지수 {1}개와 조건 {2}개",
  "there are {}; expected as many equations as unknowns, or one unknown and one inequality":
    "{1}입니다. 미지수와 방정식의 개수가 같거나, 미지수 하나와 부등식 하나여야 합니다",
  "with {}: {}": "{1}일 때: {2}",
  "{} from {} to {}": "{1} {2}~{3}",
  "the nearest was {}, where {} is {} against {}": "가장 가까운 것은 {1}이고, 이때 {2}은(는) {3}, 목표는 {4}입니다",
  "the condition never holds": "조건이 한 번도 성립하지 않습니다",
  "no run succeeds, as {}": "성공한 실행이 없습니다. {1}",
  "the conditions have no value at the end of any run; does the moment that they wait for come?":
    "어느 실행에서도 끝날 때 조건에 값이 없습니다. 기다리는 순간이 오기는 하나요?",
  "there is no solution in range, for {}: {}": "범위({1}) 안에 해가 없습니다: {2}",
  "its run has reached only t = {} s; run it to its end": "실행이 t = {1} s까지만 진행되었습니다. 끝까지 실행하세요",
  "the search is not over; it waits for the result of a trial":
    "탐색이 끝나지 않았습니다. 시행 결과를 기다리고 있습니다",
  "the search is over, and wants no more trials": "탐색이 끝나 더는 시행이 필요 없습니다",
  "this is not the trial's world, in which {} is {}": "{1}이(가) {2}인 이번 시행의 세계가 아닙니다",
  "narrow the ranges, or shorten the run": "범위를 좁히거나 실행을 줄이세요",
  "no solution was found within the limit on its work; {}. The last trial was with {}{}":
    "계산 한도 안에서 해를 찾지 못했습니다. {1}. 마지막 시행: {2}{3}",
  "a function or an object": "함수나 객체",
  "state either a point, or a shape and its position": "점(point)을 적거나, 모양(shape)과 그 위치(position)를 적으세요",
  "a mesh or a heightfield cannot be the shape of a query; use a hull or a compound of hulls":
    "메시나 높이맵은 질의의 모양이 될 수 없습니다. 볼록 껍질(hull)이나 그 복합체를 쓰세요",
  "a Uint32Array": "Uint32Array",
  "a Float64Array or a Float32Array": "Float64Array나 Float32Array",
  "its length {} is too short; expected at least {}": "길이 {1}은(는) 너무 짧습니다. {2} 이상이어야 합니다",
  "this object": "이 객체",
  "{} is not {}": "{1}은(는) {2}이(가) 아닙니다",
  "a string": "문자열",
  '"thing" or "value"': '"thing"이나 "value"',
  "a view is 17 finite numbers, for a canvas of at most 8K": "시점은 유한한 수 17개이고, 캔버스는 8K 이하여야 합니다",
  "a palette is 14 colours": "팔레트는 색 14개입니다",
  "this search was freed, and cannot be used any more": "이 탐색은 해제되어 더 쓸 수 없습니다",
  "expected { all: true } or { all: false }": "{ all: true }나 { all: false }여야 합니다",
  "{} is not 1 or more": "{1}은(는) 1 이상이 아닙니다",
  "{} is not a scene object, its JSON text or a file's bytes":
    "{1}은(는) 장면 객체도, 그 JSON 텍스트도, 파일의 바이트도 아닙니다",
  "the scene has more than the limit of {} values": "장면의 값이 한도인 {1}개를 넘습니다",
  "this world was freed, and cannot be used any more": "이 세계는 해제되어 더 쓸 수 없습니다",
  "this world is in the middle of another call": "이 세계는 다른 호출을 처리하는 중입니다",
  "this is not a setting; add, set or remove each {}": "설정 항목이 아닙니다. {1}을(를) 하나씩 추가, 변경, 제거하세요",
  "a Uint8Array or an ArrayBuffer": "Uint8Array나 ArrayBuffer",
  "{} bytes are more than the limit of {} MB": "{1}바이트는 한도인 {2} MB를 넘습니다",
  "{} is also the id of {}[{}]": "{1}은(는) {2}[{3}]의 id이기도 합니다",
  "one step of this scene would take many seconds, so it cannot run in real time; use fewer substeps or things, or for many attracting masses set gravitation.theta":
    "이 장면은 한 단계에 여러 초가 걸려 실시간으로 실행할 수 없습니다. 하위 단계나 물체를 줄이고, 서로 끌어당기는 질량이 많다면 gravitation.theta를 설정하세요",
  "within the next step, {}": "다음 단계 안에서 {1}",
  "the motion of {} would no longer be finite": "{1}의 운동이 유한하지 않게 됩니다",
  "{} moves too fast to follow through one step; shorten the timestep, or if point masses collide give them a radius or some softening":
    "{1}이(가) 너무 빨라 한 단계 동안 따라갈 수 없습니다. 시간 간격을 줄이고, 점질량이 충돌한다면 반지름이나 완화 길이를 주세요",
  "too many boxes, cylinders or hulls lie inside each other; spread them out":
    "서로 겹친 상자, 원기둥, 다면체가 너무 많습니다. 떨어뜨려 놓으세요",
  "more than {} pairs of things are close enough to touch; spread them out":
    "닿을 만큼 가까운 물체가 {1}쌍을 넘습니다. 떨어뜨려 놓으세요",
  "; it is under {}": ". {1}의 영향을 받고 있습니다",
  "the world stopped at t = {} s: {}.{}": "세계가 t = {1} s에서 멈췄습니다: {2}.{3}",
  "this is not a setting; only a whole scene can say where its run has got to":
    "설정 항목이 아닙니다. 실행이 어디까지 왔는지는 장면 전체에만 적을 수 있습니다",
  "{} is not a plane, a particle, a body or a surface": "{1}은(는) 평면, 입자, 강체, 곡면이 아닙니다",
  "{} is on both sides; expected something else for it to touch":
    "{1}이(가) 양쪽에 있습니다. 닿을 다른 물체가 필요합니다",
  "{} and {} are already a pair": "{1}와(과) {2}은(는) 이미 한 쌍입니다",
  "by s = {} it has switched from one case to another more than the limit of {} times":
    "s = {1}까지 경우가 바뀐 횟수가 한도인 {2}번을 넘습니다",
  "no surface or wire has the id {}": "id가 {1}인 곡면이나 철사가 없습니다",
  "at s = {}, ": "s = {1}에서 ",
  "near this point, ": "이 점 근처에서 ",
  "{} is not a new id, and ids are never reused; state none, or one from {} up":
    "{1}은(는) 새 id가 아니고, id는 다시 쓰지 않습니다. 적지 않거나 {2} 이상으로 적으세요",
  "there is no id left; the highest is {}": "남은 id가 없습니다. 가장 큰 id는 {1}입니다",
  "there is already a {}; expected a unique name": "{1}이(가) 이미 있습니다. 겹치지 않는 이름이 필요합니다",
  "this world's names take more than the limit of {} MB": "이 세계의 이름들이 한도인 {1} MB를 넘습니다",
  "{} is not {}; an id cannot be changed": "{1}은(는) {2}이(가) 아닙니다. id는 바꿀 수 없습니다",
  "it cannot become a {}": "{1}(으)로 바꿀 수 없습니다",
  "given another type": "종류를 바꿀",
  "it cannot be {} while its own formula names it; write self there":
    "자신의 수식에 이름이 쓰여 있어 {1} 수 없습니다. 거기에 self를 쓰세요",
  "it cannot be {} while it is in one of the materialPairs; take that out first":
    "materialPairs에 들어 있어 {1} 수 없습니다. 그 쌍을 먼저 빼세요",
  "{} is too large: the energy would not be finite": "{1}은(는) 너무 큽니다. 에너지가 유한하지 않게 됩니다",
  '"{}" could be a unit or the parameter of that name. For the parameter write " {} {}", with the spaces; for the unit, give the parameter a unit of its own or another name':
    '"{1}"은(는) 단위일 수도, 같은 이름의 매개변수일 수도 있습니다. 매개변수라면 빈칸을 넣어 " {2} {3}"(으)로 쓰고, 단위라면 매개변수에 단위나 다른 이름을 주세요',
  "this is not a number that a formula can stand for": "수식으로 대신할 수 있는 수가 아닙니다",
  "{} formulas in one definition are more than the limit of {}": "한 정의의 수식 {1}개는 한도인 {2}개를 넘습니다",
  "{} comes to {}, which is not a finite number": "{1}의 값 {2}은(는) 유한한 수가 아닙니다",
  "a world follows at most {} formulas": "한 세계가 추적할 수 있는 수식은 {1}개까지입니다",
  "{} is not a finite number at this time": "{1}은(는) 이 시각에 유한한 수가 아닙니다",
  "this is not a parameter that is a number{}": "값이 수인 매개변수가 아닙니다{1}",
  '; did you mean "{}"?': '. 혹시 "{1}"인가요?',
  "its range is empty; expected two different values, [from, to]":
    "범위가 비어 있습니다. 서로 다른 두 값 [처음, 끝]이 필요합니다",
  'after a number, s is the unit second. For the place along the path write " * s", and for seconds "sec"':
    '수 뒤의 s는 단위인 초입니다. 경로 위의 위치는 " * s"로, 초는 "sec"로 쓰세요',
  "this is no value by itself; it is a source, as in force(ball, {})":
    "그 자체로는 값이 아닙니다. force(ball, {1})처럼 쓰는 힘의 출처입니다",
  "this is no value by itself; read something of it, as in {}.{}":
    "그 자체로는 값이 아닙니다. {1}.{2}처럼 무엇을 읽을지 적으세요",
  "a product is always written; put * after {}": "곱은 꼭 기호로 씁니다. {1} 뒤에 *를 넣으세요",
  'unknown function "log"; write ln(x), or ln(x) / ln(10) for base ten':
    '"log"라는 함수는 없습니다. ln(x)를 쓰고, 밑이 10이면 ln(x) / ln(10)으로 쓰세요',
  'unknown function "{}"; did you mean "{}"?': '"{1}"(이)라는 함수는 없습니다. 혹시 "{2}"인가요?',
  'unknown name "{}": no moment is called that{}': '"{1}"(이)라는 순간은 없습니다{2}',
  "no moment is called {}": "{1}(이)라는 순간은 없습니다",
  "this happens between a body that is a sensor, and a particle, a body, a plane or a surface":
    "이것은 센서인 강체와 입자, 강체, 평면, 곡면 사이에서 일어납니다",
  "this happens between a particle or a body, and another, a plane or a surface":
    "이것은 입자나 강체가 다른 입자나 강체, 평면, 곡면과 만날 때 일어납니다",
  "this happens between a particle or a body, and another, a plane, a surface, a rope, a string or a wire":
    "이것은 입자나 강체가 다른 입자나 강체, 평면, 곡면, 밧줄, 줄, 철사와 만날 때 일어납니다",
  "the same thing is on both sides; expected something else for it to touch":
    "같은 물체가 양쪽에 있습니다. 닿을 다른 물체가 필요합니다",
  "a vector has three numbers": "벡터는 세 수로 이루어집니다",
  "with those before it, this takes more than the limit of {} operations":
    "앞의 수식과 합치면 연산이 한도인 {1}번을 넘습니다",
  "{} is a thing, where a value is needed; read something of it, as in {}.position":
    "값이 필요한데 {1}은(는) 물체입니다. {2}.position처럼 무엇을 읽을지 적으세요",
  " A unit follows its number, with no space or bracket in it, as in 3 kg*m/s^2":
    " 단위는 3 kg*m/s^2처럼 수 뒤에 빈칸이나 괄호 없이 이어 씁니다",
  'unknown name "{}": it is not a number, a parameter or a measure; did you mean "{}"?{}':
    '"{1}"(이)라는 수, 매개변수, 측정값은 없습니다. 혹시 "{2}"인가요?{3}',
  "these measures are defined in a circle: {}": "이 측정값들은 서로를 순환하여 정의합니다: {1}",
  'in the measure "{}": {}': '측정값 "{1}"에서: {2}',
  "these parameters are defined in a circle: {}": "이 매개변수들은 서로를 순환하여 정의합니다: {1}",
  '"{}" cannot be a name, since formulas use it for something else; choose another':
    '"{1}"은(는) 수식에서 다른 뜻으로 쓰이므로 이름이 될 수 없습니다. 다른 이름을 고르세요',
  "this name is taken by {}; a formula could not tell them apart":
    "이 이름은 {1}이(가) 쓰고 있어 수식에서 둘을 구별할 수 없습니다",
  "this comes to {}, which is not a finite number": "값 {1}은(는) 유한한 수가 아닙니다",
  '{} has no "{}"; did you mean "{}"? It has {}':
    '{1}에는 "{2}"이(가) 없습니다. 혹시 "{3}"인가요? 읽을 수 있는 것: {4}',
  "{} has nothing to read; use force(on, source)": "{1}에는 읽을 것이 없습니다. force(물체, 출처)를 쓰세요",
  "{} is not the name of a thing": "{1}은(는) 물체의 이름이 아닙니다",
  "there is no self here; name the thing that is meant": "여기에는 self가 없습니다. 물체의 이름을 적으세요",
  'unknown name "{}": no thing is called that{}': '"{1}"(이)라는 물체는 없습니다{2}',
  "{} is not an id; expected a whole number": "{1}은(는) id가 아닙니다. 정수여야 합니다",
  "no thing has the id {}": "id가 {1}인 물체가 없습니다",
  "{} is not a kind of force; expected one of {}": "{1}은(는) 힘의 종류가 아닙니다. 쓸 수 있는 것: {2}",
  "{} A source is a thing, or one of {}": "{1} 힘의 출처는 물체이거나 다음 중 하나입니다: {2}",
  "{} is a {}, where a particle or a body is needed": "입자나 강체가 필요한데 {1}은(는) {2}입니다",
  "the {} {}": "{1} {2}",
  "a quaternion": "사원수",
  "{} is not a string; a spring, a rod or a rope has one .tension":
    "{1}은(는) 줄이 아닙니다. 용수철, 막대, 밧줄의 .tension은 하나뿐입니다",
  "{} is not the number of a stretch; expected a whole number from 1 to {}":
    "{1}은(는) 구간 번호가 아닙니다. 1부터 {2}까지의 정수여야 합니다",
  "a point": "점",
  "this field cannot be live, so it may use only numbers and parameters":
    "이 항목은 실행 중에 변할 수 없어 수와 매개변수만 쓸 수 있습니다",
  "a motion is a formula of t and parameters alone": "주어진 운동은 t와 매개변수만의 수식입니다",
  "a mass cannot depend on a mass": "질량은 질량에 의존할 수 없습니다",
  "a live formula may read t, positions and velocities, and not forces, accelerations or the past":
    "실행 중에 변하는 수식은 t, 위치, 속도만 읽을 수 있고 힘, 가속도, 과거는 읽을 수 없습니다",
  "it lasts only an instant, so it belongs in a moment's when": "한순간만 지속되므로 순간의 when에 써야 합니다",
  "{} cannot be used here: {}": "{1}은(는) 여기에 쓸 수 없습니다: {2}",
  "{} is not a joint; a gear joins the hinges or sliders that things move on":
    "{1}은(는) 연결이 아닙니다. 기어는 물체가 달린 경첩이나 레일끼리 잇습니다",
  "{} is a {} joint, with no one axis to turn about or slide along; expected a hinge or a slider":
    "{1}은(는) {2} 연결이어서 돌거나 미끄러질 하나의 축이 없습니다. 경첩이나 레일이 필요합니다",
  "{} holds a particle, which never rotates; put it on a body":
    "{1}에 달린 것은 회전하지 않는 입자입니다. 강체에 다세요",
  "{} is on both sides; expected another hinge or slider": "{1}이(가) 양쪽에 있습니다. 다른 경첩이나 레일이 필요합니다",
  "a gear cannot be on itself; expected another hinge or slider":
    "기어는 자신에 달 수 없습니다. 다른 경첩이나 레일이 필요합니다",
  "the gear {} is on it, so it must stay a hinge or a slider": "기어 {1}이(가) 달려 있어 경첩이나 레일이어야 합니다",
  "{} never rotates, so a torsion spring has nothing to turn":
    "{1}은(는) 회전하지 않아 비틀림 용수철이 돌릴 것이 없습니다",
  "{} needs a body, but {} never rotates; expected [0,0,0]":
    "{1}에는 강체가 필요한데 {2}은(는) 회전하지 않습니다. [0,0,0]이어야 합니다",
  "{} is not the id of anything in this world; was it removed?": "이 세계에 id가 {1}인 것이 없습니다. 제거되었나요?",
  "{} is not the name of anything in this world": "이 세계에 이름이 {1}인 것이 없습니다",
  "{} is not a particle or a body": "{1}은(는) 입자나 강체가 아닙니다",
  "{} is at both ends; expected another particle or body": "{1}이(가) 양 끝에 있습니다. 다른 입자나 강체가 필요합니다",
  "point masses have no volume; state each one's mass": "점질량에는 부피가 없습니다. 각각의 질량을 적으세요",
  "point masses": "점질량",
  "its parts have masses of their own; state only those": "각 부분에 질량이 있습니다. 그것만 적으세요",
  "a thin shape has no volume; state its mass": "얇은 모양에는 부피가 없습니다. 질량을 적으세요",
  "{} is not the {} that follows from its {}; state only one":
    "{1}은(는) {3}에서 정해지는 {2}와(과) 다릅니다. 하나만 적으세요",
  "too small or too large to compute with": "계산하기에 너무 작거나 너무 큽니다",
  "the run has reached only t = {} s within the limit on its work; shorten the duration, lengthen the timestep, or see that the moment which stops it comes":
    "계산 한도 안에서 실행이 t = {1} s까지만 진행되었습니다. 지속 시간을 줄이거나, 시간 간격을 늘리거나, 실행을 끝내는 순간이 오는지 확인하세요",
  "this run has no end; state a duration, or a moment that stops it":
    "이 실행에는 끝이 없습니다. 지속 시간이나 실행을 끝내는 순간을 적으세요",
  "{} steps are more than the limit on a run's work; shorten it, or lengthen the timestep":
    "{1}단계는 한 실행의 계산 한도를 넘습니다. 실행을 줄이거나 시간 간격을 늘리세요",
  "every mass is zero; expected at least one part to have some":
    "질량이 모두 0입니다. 적어도 한 부분에는 질량이 있어야 합니다",
  '"points" have no density, so they cannot be part of a compound unless each other part has a mass; expected a solid':
    '"points"에는 밀도가 없어, 다른 모든 부분에 질량이 없으면 복합체에 넣을 수 없습니다. 입체가 필요합니다',
  "missing; another part has a mass, so each needs one":
    "빠져 있습니다. 다른 부분에 질량이 있으므로 모든 부분에 필요합니다",
  "missing; this part is thin and has no volume, so each part needs a mass":
    "빠져 있습니다. 이 부분은 얇아서 부피가 없으므로 모든 부분에 질량이 필요합니다",
  "it is damaged or cut short": "손상되었거나 잘렸습니다",
  "these {} bytes are not a kinelab snapshot, or its start is damaged":
    "이 {1}바이트는 kinelab 스냅숏이 아니거나 앞부분이 손상되었습니다",
  "version {} is newer than this release, which reads version {}; update kinelab":
    "버전 {1}은(는) 버전 {2}까지 읽는 이 릴리스보다 새것입니다. kinelab을 업데이트하세요",
  "the world": "세계",
  "{} with {}": "{1}와(과) {2}",
  "the formula {} of {}": "{2}의 수식 {1}",
  "a finite, positive number": "유한한 양수",
  "a number from {} to {}": "{1}부터 {2}까지의 수",
  "a finite number that is not negative": "음이 아닌 유한한 수",
  "finite, with a finite rate of change": "값과 변화율이 모두 유한한 것",
  "{} at t = {} s": "t = {2} s에서 {1}",
  "{} cannot be {} while {} uses it; change that first":
    "{3}에서 쓰고 있어 {1}을(를) {2} 수 없습니다. 그것을 먼저 바꾸세요",
  "the two wheels overlap or share an axle, so no straight line runs from one rim to the other that way round":
    "두 바퀴가 겹치거나 축이 같아서, 그 방향으로는 두 테두리를 잇는 직선이 없습니다",
  "seen along the wheel's axis the point lies on or within its rim, so no tangent reaches it":
    "바퀴의 축 방향에서 보면 점이 테두리 위나 안에 있어 접선이 닿지 않습니다",
  "the string cannot be threaded to here from the stop before: {}": "앞의 경유점에서 여기까지 줄을 걸 수 없습니다: {1}",
  "this body has no moment of inertia about the axis, so it cannot turn; for a light pulley put the wheel on the world or on a particle":
    "이 강체는 그 축에 대한 관성 모멘트가 없어 돌 수 없습니다. 가벼운 도르래라면 바퀴를 세계나 입자에 다세요",
  "{} is too short to be threaded: its stops on the world alone take {}":
    "{1}은(는) 줄을 걸기에 너무 짧습니다. 세계에 고정된 경유점만으로도 {2}이(가) 필요합니다",
  "only a body's wheel between two stops holds slack back; state a longer length":
    "느슨한 부분은 두 경유점 사이에 있는 강체의 바퀴만 붙잡아 둘 수 있습니다. 길이를 더 길게 적으세요",
  "every stop is on the world; expected one that is on a particle or a body":
    "경유점이 모두 세계에 있습니다. 하나는 입자나 강체에 있어야 합니다",
  "only an end has this, and only beside a wheel that the string passes over":
    "이것은 줄이 지나는 바퀴 옆의 끝점에만 쓸 수 있습니다",
  "A group of touching things was too large to solve exactly.":
    "맞닿은 물체의 무리가 너무 커서 정확히 풀 수 없었습니다.",
  "A group had too many impacts to follow one at a time.": "한 무리에 충돌이 너무 많아 하나씩 따라갈 수 없었습니다.",
  "Some contacts or joints were not solved to full precision.": "일부 접촉이나 연결을 완전한 정밀도로 풀지 못했습니다.",
  "Overlapping things were moved apart.": "겹친 물체를 떼어 놓았습니다.",
  "Contacts in a large group saw its springs or gravitation as steady over a substep.":
    "큰 무리의 접촉에서 용수철 힘이나 만유인력을 하위 단계 동안 일정하다고 보았습니다.",
  "Gravitation from distant groups of masses was lumped together.": "멀리 있는 질량 무리의 만유인력을 한데 묶었습니다.",
  "A group with many impacts dropped its smallest bounces.": "충돌이 많은 무리에서 가장 작은 튐을 생략했습니다.",
  "Conditions or measures changed too often to be timed exactly.":
    "조건이나 측정값이 너무 자주 바뀌어 시각을 정확히 잴 수 없었습니다.",
  "A frame's steps are too much work, so the world runs slower than its timeScale.":
    "한 프레임의 계산이 너무 많아 세계가 timeScale보다 느리게 실행됩니다.",
  "has too much drag": "항력이 너무 커서",
  "is too stiff": "너무 뻣뻣해서",
  ", which is over the limit unless the timestep is shorter": "(시간 간격을 줄이지 않으면 한도 초과)",
  'The {} {} for this integrator, so its motion will be far off. Use the integrator "auto", or {} substeps{}.':
    '{1}은(는) 이 적분법으로는 {2} 운동이 크게 어긋납니다. 적분법 "auto"를 쓰거나 하위 단계를 {3}개{4}로 하세요.',
  " (at [{}, {}, {}])": " ([{1}, {2}, {3}]에서)",
  "{} is not an object with lists of things": "{1}은(는) 물체 목록을 담은 객체가 아닙니다",
  "{} has no finite value then": "{1}은(는) 그때 유한한 값이 없습니다",
  "this is a number, where a vector is needed": "벡터가 필요한데 이것은 수입니다",
  "{} is not a unit; expected one like m, km/h or kg*m^2": "{1}은(는) 단위가 아닙니다. m, km/h, kg*m^2처럼 쓰세요",
  "{} actions are more than the limit of {}": "동작 {1}개는 한도인 {2}개를 넘습니다",
  "expected the kind of each thing, one of {}": "각 물체의 종류가 필요합니다. 쓸 수 있는 것: {1}",
  "{} reads the past, which this world has not kept, since it was edited or restored or has over {} things; list it under measures before the run":
    "{1}은(는) 과거를 읽는데, 이 세계는 편집 또는 복원되었거나 물체가 {2}개를 넘어 과거를 보관하지 않았습니다. 실행 전에 measures에 적어 두세요",
  "this could not be done at t = {} s, so the world stopped: {}":
    "t = {1} s에 이것을 할 수 없어 세계가 멈췄습니다: {2}",
  "switches flip": "조건이 뒤바뀝니다",
  "the moments {} set each other off": "순간 {1}이(가) 서로를 일으킵니다",
  "the world stopped at t = {} s: {} without end": "세계가 t = {1} s에서 멈췄습니다: 끝없이 {2}",
  "{} cannot stick to {}, which has a motion; drive a box in its place, or give the plane sticky: false":
    "{1}은(는) 운동이 주어진 {2}에 붙을 수 없습니다. 대신 상자를 움직이거나 평면에 sticky: false를 주세요",
  "it has a corner at [{}, {}, {}], which no bead can pass; round that off":
    "[{1}, {2}, {3}]에 구슬이 지날 수 없는 모서리가 있습니다. 둥글게 만드세요",
};

/** The kinds of thing, which stand alone or before a name. */
export const kinds = {
  particle: "입자",
  body: "강체",
  plane: "평면",
  surface: "곡면",
  spring: "용수철",
  joint: "연결",
  force: "힘",
  object: "물체",
};

/** Single words that fill a blank, and those that join a list. */
export const words = {
  removed: "제거할",
  renamed: "이름을 바꿀",
  density: "밀도",
  parts: "부분들",
  "{} ({})": "{1} ({2})",
  "a function": "함수",
  "{} and {}": "{1}, {2}",
  "{} or {}": "{1} 또는 {2}",
};
