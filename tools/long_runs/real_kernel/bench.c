// SPDX-License-Identifier: GPL-2.0
/*
 * A Raspberry Pi's name, pins and I2C bus, for a virtual machine that has none of them.
 *
 * It models only the wires. Every change on an output pin, and every write that the display takes,
 * goes to the kernel's trace buffer, and parts.py works out from there what a person would see.
 *
 * The controls are in /sys/kernel/debug/bench:
 *   tap              Write "A B" to press and release a switch between those pins. 54 is ground.
 *   display_plugged  Write 0 or 1.
 */
#include <linux/debugfs.h>
#include <linux/delay.h>
#include <linux/gpio/driver.h>
#include <linux/i2c.h>
#include <linux/module.h>
#include <linux/proc_fs.h>
#include <linux/seq_file.h>
#include <linux/uaccess.h>

#define PINS 54
#define GROUND PINS
#define DISPLAY_ADDRESS 0x3c
#define BYTE_MICROSECONDS 23 /* nine clocks at 400 kHz */
#define BOUNCES 3
#define BOUNCE_MICROSECONDS 500
#define TAP_MILLISECONDS 80

/* The pins */

static DEFINE_MUTEX(pins_lock);
static struct gpio_chip chip;

/* Each has a bit for each pin. Ground is an output that stays low. */
static unsigned long outputs = BIT(GROUND);
static unsigned long driven_high;
static unsigned long pulled_up;
static unsigned long joined; /* by the switch that is closed */
static unsigned long levels;
static unsigned long watched;

/* Works the levels out, and interrupts for each watched pin that has changed. */
static void settle(void)
{
	unsigned long now = (outputs & driven_high) | (~outputs & pulled_up);
	unsigned long changed;
	int pin;

	if (joined & outputs & ~now) {
		if (joined & outputs & now)
			trace_printk("short\n");
		now &= ~joined;
	} else if (joined & now) {
		now |= joined;
	}
	changed = now ^ levels;
	levels = now;
	for_each_set_bit(pin, &changed, PINS) {
		if (test_bit(pin, &outputs))
			trace_printk("pin %d %d\n", pin, test_bit(pin, &levels));
		if (test_bit(pin, &watched))
			generic_handle_domain_irq_safe(chip.irq.domain, pin);
	}
}

static void change(unsigned long *bits, unsigned long which, bool set)
{
	mutex_lock(&pins_lock);
	*bits = set ? *bits | which : *bits & ~which;
	settle();
	mutex_unlock(&pins_lock);
}

static int pin_get(struct gpio_chip *unused, unsigned int pin)
{
	return test_bit(pin, &levels);
}

static void pin_set(struct gpio_chip *unused, unsigned int pin, int high)
{
	change(&driven_high, BIT(pin), high);
}

static int pin_get_direction(struct gpio_chip *unused, unsigned int pin)
{
	return test_bit(pin, &outputs) ? GPIO_LINE_DIRECTION_OUT : GPIO_LINE_DIRECTION_IN;
}

static int pin_make_input(struct gpio_chip *unused, unsigned int pin)
{
	change(&outputs, BIT(pin), false);
	return 0;
}

static int pin_make_output(struct gpio_chip *unused, unsigned int pin, int high)
{
	change(&driven_high, BIT(pin), high);
	change(&outputs, BIT(pin), true);
	return 0;
}

static int pin_set_pull(struct gpio_chip *unused, unsigned int pin, unsigned long config)
{
	switch (pinconf_to_config_param(config)) {
	case PIN_CONFIG_BIAS_PULL_UP:
		change(&pulled_up, BIT(pin), true);
		return 0;
	case PIN_CONFIG_BIAS_PULL_DOWN:
	case PIN_CONFIG_BIAS_DISABLE:
		change(&pulled_up, BIT(pin), false);
		return 0;
	default:
		return -ENOTSUPP;
	}
}

static void edges_off(struct irq_data *irq)
{
	clear_bit(irqd_to_hwirq(irq), &watched);
	gpiochip_disable_irq(&chip, irqd_to_hwirq(irq));
}

static void edges_on(struct irq_data *irq)
{
	gpiochip_enable_irq(&chip, irqd_to_hwirq(irq));
	set_bit(irqd_to_hwirq(irq), &watched);
}

static int edges_choose(struct irq_data *irq, unsigned int type)
{
	return type == IRQ_TYPE_EDGE_BOTH ? 0 : -EINVAL;
}

static const struct irq_chip edges = {
	.name = "bench",
	.irq_mask = edges_off,
	.irq_unmask = edges_on,
	.irq_set_type = edges_choose,
	.flags = IRQCHIP_IMMUTABLE,
	GPIOCHIP_IRQ_RESOURCE_HELPERS,
};

static struct gpio_chip chip = {
	.label = "pinctrl-bcm2835",
	.owner = THIS_MODULE,
	.base = -1,
	.ngpio = PINS,
	.can_sleep = true,
	.get = pin_get,
	.set = pin_set,
	.get_direction = pin_get_direction,
	.direction_input = pin_make_input,
	.direction_output = pin_make_output,
	.set_config = pin_set_pull,
	.irq.handler = handle_simple_irq,
};

/* The finger */

static void move_switch(unsigned long ends, bool closed)
{
	int bounce;

	for (bounce = 0; bounce < BOUNCES; bounce++) {
		change(&joined, ends, closed);
		fsleep(BOUNCE_MICROSECONDS);
		change(&joined, ends, !closed);
		fsleep(BOUNCE_MICROSECONDS);
	}
	change(&joined, ends, closed);
	msleep(TAP_MILLISECONDS);
}

static ssize_t tap(struct file *file, const char __user *from, size_t length, loff_t *offset)
{
	char text[16] = "";
	unsigned int a, b;

	if (length >= sizeof(text) || copy_from_user(text, from, length))
		return -EINVAL;
	if (sscanf(text, "%u %u", &a, &b) != 2 || a > GROUND || b > GROUND)
		return -EINVAL;
	trace_printk("tap %u %u\n", a, b);
	move_switch(BIT(a) | BIT(b), true);
	move_switch(BIT(a) | BIT(b), false);
	return length;
}

static const struct file_operations tap_file = { .owner = THIS_MODULE, .write = tap };

/* The bus */

static bool display_plugged = true;

static int bus_transfer(struct i2c_adapter *unused, struct i2c_msg *messages, int count)
{
	struct i2c_msg *message;

	for (message = messages; message < messages + count; message++) {
		if (message->addr != DISPLAY_ADDRESS || !display_plugged)
			return -EREMOTEIO;
		fsleep((1 + message->len) * BYTE_MICROSECONDS);
		trace_printk("i2c %*phN\n", message->len, message->buf);
	}
	return count;
}

static u32 bus_abilities(struct i2c_adapter *unused)
{
	return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL;
}

static const struct i2c_algorithm bus_algorithm = {
	.master_xfer = bus_transfer,
	.functionality = bus_abilities,
};

static struct i2c_adapter bus = {
	.name = "bench",
	.owner = THIS_MODULE,
	.nr = 1,
	.algo = &bus_algorithm,
};

/* The board's name, where the box and gpiozero look for it */

static int show_model(struct seq_file *file, void *unused)
{
	static const char model[] = "Raspberry Pi Zero 2 W Rev 1.0";

	return seq_write(file, model, sizeof(model));
}

static int show_revision(struct seq_file *file, void *unused)
{
	__be32 revision = cpu_to_be32(0x902120);

	return seq_write(file, &revision, sizeof(revision));
}

/* There is no way to unload it, and nothing is undone: the guest is thrown away. */
static int __init bench_start(void)
{
	struct proc_dir_entry *tree = proc_mkdir("device-tree", NULL);
	struct dentry *controls = debugfs_create_dir("bench", NULL);
	int error;

	proc_create_single("model", 0444, tree, show_model);
	proc_create_single("linux,revision", 0444, proc_mkdir("system", tree), show_revision);
	debugfs_create_file("tap", 0200, controls, NULL, &tap_file);
	debugfs_create_bool("display_plugged", 0600, controls, &display_plugged);

	gpio_irq_chip_set_chip(&chip.irq, &edges);
	error = gpiochip_add_data(&chip, NULL);
	if (error)
		return error;
	return i2c_add_numbered_adapter(&bus);
}

module_init(bench_start);
MODULE_DESCRIPTION("A Raspberry Pi's pins and I2C bus, for Table Companion's real-kernel check");
MODULE_LICENSE("GPL");
