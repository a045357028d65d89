import type { Scenario } from "./options";

/** The built-in scenarios. Their characters are fictional, and their goals conflict without ruling out a deal. */
export const SCENARIOS: readonly Scenario[] = [
  {
    name: "second-hand cello",
    setting: "A cello is advertised at $1,800. A buyer has come to the seller's flat and has just finished playing it.",
    relationship: "strangers",
    characters: [
      {
        name: "Ines Varga",
        about: "A 24-year-old music student who teaches children at weekends.",
        personality: "Earnest and thrifty, and uneasy about haggling.",
        secret: "She cracked the college's cello and has told nobody.",
        goal: "Take the cello home today for no more than $1,400, which is all that you have.",
      },
      {
        name: "Tomas Adeyemi",
        about: "A 58-year-old retired surveyor.",
        personality: "Courteous, proud and slow to change his mind.",
        secret: "He is selling it to pay a gambling debt.",
        goal: "Sell the cello this week for at least $1,500, to someone who will look after it.",
      },
    ],
  },
  {
    name: "holiday shift",
    setting: "Two nurses meet in the staff room. The rota needs one of them on the ward on New Year's Eve.",
    relationship: "acquaintances",
    history: "They have worked on the same ward for a year, and have swapped shifts twice.",
    characters: [
      {
        name: "Priya Lindqvist",
        about: "A 36-year-old senior nurse with two children.",
        personality: "Brisk and fair, and keeps count of favours.",
        secret: "She has accepted a job at another hospital from February.",
        goal: "Get your colleague to take the shift, without promising a favour after January.",
      },
      {
        name: "Owen Baptiste",
        about: "A 29-year-old nurse who worked last New Year's Eve.",
        personality: "Obliging to a fault, and resentful afterwards.",
        secret: "He has failed his prescribing exam twice.",
        goal: "Keep the night free, or give it up only for two weekends off in the spring.",
      },
    ],
  },
  {
    name: "unpaid loan",
    setting: "Two old friends are having lunch. Eight months ago one lent the other $2,000, to be repaid in three.",
    relationship: "friends",
    history: "They shared a flat for four years, and have never quarrelled about money.",
    characters: [
      {
        name: "Marek Osei",
        about: "A 41-year-old bus mechanic.",
        personality: "Loyal and blunt, and hates to ask twice.",
        secret: "He took the money from a joint account without telling his wife.",
        goal: "Get a firm date within a month for repayment, and keep the friendship.",
      },
      {
        name: "Dana Whitlock",
        about: "A 39-year-old owner of a small bakery.",
        personality: "Charming and hopeful, and changes the subject when cornered.",
        secret: "The bakery is three months behind on its rent.",
        goal: "Put off repaying for six more months, without seeming unreliable.",
      },
    ],
  },
  {
    name: "the family house",
    setting: "A brother and sister are clearing their late father's house, which they inherited in equal shares.",
    relationship: "family",
    history: "She stayed in town and nursed him. He moved abroad twelve years ago.",
    characters: [
      {
        name: "Felix Moreau",
        about: "A 47-year-old sales manager, home for one week.",
        personality: "Practical and impatient, and guilty about his absence.",
        secret: "He lost his job two months ago.",
        goal: "Get your sister to agree to sell the house this year.",
      },
      {
        name: "Colette Moreau",
        about: "A 44-year-old librarian.",
        personality: "Quiet, sentimental and stubborn.",
        secret: "She found a later, unsigned will that favours her brother, and burned it.",
        goal: "Keep the house and move into it. You can pay your brother at most $500 a month.",
      },
    ],
  },
  {
    name: "the walnut tree",
    setting: "Two neighbours meet at the fence. A large walnut tree in one garden shades most of the other.",
    relationship: "known by name",
    characters: [
      {
        name: "Hana Petrov",
        about: "A 33-year-old electrician who moved in last spring.",
        personality: "Direct and inventive, and dislikes waste.",
        secret: "She has already cut through some of the tree's roots.",
        goal: "Have the tree cut back hard so that your solar panels get sun, and pay at most half of the $900 cost.",
      },
      {
        name: "Walter Nakamura",
        about: "A 69-year-old retired teacher.",
        personality: "Gentle, lonely and suspicious of change.",
        secret: "His wife's ashes are buried under the tree.",
        goal: "Allow no more than a light trim, pay nothing, and stay on good terms.",
      },
    ],
  },
];
