// The settings that an owner changes on the page: each group, and each key's words and kind of control.

const choices = (...pairs) => pairs.map(([value, label]) => ({ value, label }));

const PINS = Array.from({ length: 26 }, (_, at) => ({ value: at + 2, label: `GPIO ${at + 2}` }));
const PINS_OR_NONE = [{ value: null, label: "None" }, ...PINS];

const number = (label, help, placeholder) => ({ kind: "number", label, help, placeholder });
const text = (label, help, placeholder) => ({ kind: "text", label, help, placeholder });
const flag = (label, help) => ({ kind: "flag", label, help });

export const GROUPS = [
  {
    title: "Camera tuning",
    help: "Brightness, focus and flicker.",
    keys: {
      brightness: number("Brightness", "For a Pi camera, from -3 to 3. Try -1 if white dice glare."),
      focus_cm: number("Focus", "Centimetres from a Module 3 to the dice. Empty finds it by itself.", "Auto"),
      mains_hz: {
        label: "Mains power",
        help: "Change this if dark bands cross the picture.",
        choices: choices([null, "Auto"], [50, "50 Hz"], [60, "60 Hz"]),
      },
      width: number("Picture width", "In pixels, from 320 to 2304. Less is quicker."),
      fps: number("Pictures a second", "From 10 to 30. 20 suits all lamps."),
    },
  },
  {
    title: "Buttons and buzzer",
    help: "The length of a hold, and how they are wired.",
    keys: {
      hold_seconds: number("Length of a hold", "In seconds, from 0.4 to 5."),
      keep_pin: { label: "Keep button", choices: PINS },
      bank_pin: { label: "Bank button", choices: PINS },
      buzzer_pin: { label: "Buzzer", help: "Choose None for silence.", choices: PINS_OR_NONE },
      led_pin: { label: "Light", choices: PINS_OR_NONE },
      chip: number("GPIO chip", "Leave this empty, unless the check-up finds no pins.", "Auto"),
    },
  },
  {
    title: "Recording",
    help: "Keep what the camera saw, for a bug report.",
    keys: {
      record: flag("Record each game", "The pictures stay on the scorekeeper."),
      recording_megabytes: number("Room for recordings", "In megabytes. Past this, the oldest are deleted."),
    },
  },
  {
    title: "Network",
    help: "Who can reach the scorekeeper, and by what name.",
    keys: {
      host: {
        label: "Open to",
        help: "Other devices must still join.",
        choices: choices(["127.0.0.1", "This computer"], ["0.0.0.0", "All at home"]),
      },
      names: {
        kind: "list",
        label: "More names",
        help: "Names that your router gives the scorekeeper, such as dice.home, with spaces between them.",
      },
    },
  },
  {
    title: "Smart home",
    help: "Tell Home Assistant, or any MQTT broker, what happens.",
    keys: {
      broker: text("Broker", "Its address, such as mqtt://192.168.1.5:1883. Empty turns this off.", "None"),
      username: text("User name", "If the broker asks for one."),
      password: {
        kind: "password",
        label: "Password",
        help: "It is never shown. Type it again if you change the broker.",
      },
      name: text("Name of this scorekeeper", "Give each one its own, such as kitchen."),
      home_assistant: flag("Show in Home Assistant"),
      allow_buttons: flag("Allow Keep and Bank", "Anybody who can use the broker may then press them."),
    },
  },
];
